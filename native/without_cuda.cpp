// Takes the place of the GPU back ends in a build without CUDA.
#include "lp/convexity/search.h"
#include "lp/pdlp/engine.h"
#include "mip/walk/walkers.h"
#include "routing/searcher.h"
#include "runtime/errors.h"

namespace incumbent {
namespace {

[[noreturn]] void refuse() { throw DeviceError("the addon was built without CUDA"); }

}  // namespace

std::unique_ptr<pdlp::Engine> pdlp::makeCudaEngine(const LinearProblem&, const Resources&, const Settings&,
                                                   const StopFlag&) {
  refuse();
}

std::unique_ptr<convexity::Search> convexity::makeCudaSearch(const CsrView&, const std::vector<double>&,
                                                             const Resources&, int, const StopFlag&) {
  refuse();
}

std::unique_ptr<mip::Walkers> mip::makeCudaWalkers(const SearchModel&, const Resources&, bool) { refuse(); }

std::unique_ptr<routing::Searcher> routing::makeCudaSearcher(const Tables&, const Resources&, bool) {
  refuse();
}

}  // namespace incumbent

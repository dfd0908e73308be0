#include "routing/cuda/machine.cuh"

namespace incumbent::routing {

std::unique_ptr<Searcher> makeCudaSearcher(const Tables& tables, const Resources& resources, bool graphs) {
  if (tables.model.uses.links) throw std::logic_error("the kernels keep no lags between routes");
  return withVariant(tables.model, [&](auto variant) -> std::unique_ptr<Searcher> {
    constexpr Variant kVariant = decltype(variant)::value;
    return std::make_unique<Rounds<kVariant, CudaMachine<kVariant>>>(tables, resources, graphs);
  });
}

}  // namespace incumbent::routing

#pragma once

#include "lp/pdlp/adaptive.h"
#include "lp/pdlp/halpern.h"

namespace incumbent::pdlp {

template <class Backend>
std::unique_ptr<Engine> makeEngine(const LinearProblem& problem, const Resources& resources,
                                   const Settings& settings, const StopFlag& stop) {
  if (settings.rule == StepRule::kAdaptive) {
    return std::make_unique<AdaptiveEngine<Backend>>(problem, resources, settings, stop);
  }
  return std::make_unique<HalpernEngine<Backend>>(problem, resources, settings, stop);
}

}  // namespace incumbent::pdlp

#pragma once

#include "lp/pdlp/adaptive.h"
#include "lp/pdlp/halpern.h"

namespace incumbent::pdlp {

template <class Backend>
std::unique_ptr<Engine> makeEngine(ScaledProblem problem, const Resources& resources,
                                   const Settings& settings) {
  if (settings.rule == StepRule::kAdaptive) {
    return std::make_unique<AdaptiveEngine<Backend>>(std::move(problem), resources, settings);
  }
  return std::make_unique<HalpernEngine<Backend>>(std::move(problem), resources, settings);
}

}  // namespace incumbent::pdlp

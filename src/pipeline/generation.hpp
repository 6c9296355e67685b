// The stage that generates suites and calls for the changed classes.
#pragma once

#include "energy/meter.hpp"
#include "pipeline/workspace.hpp"
#include "suites/offer.hpp"

namespace joulegate::pipeline {

struct Generation {
  suites::Offer offer;  // it points into the request's head
  Budget budget;
  Expense cost;
};

// `header` is the user's comment for the top of new suites, if there is one.
Generation generate(const Workspace& workspace, const Builds& builds, const MeasureRequest& request,
                    const HeadFindings& found, const std::string& header, energy::Meter& meter,
                    const Call& call);

}  // namespace joulegate::pipeline

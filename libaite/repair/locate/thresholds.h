/* Where the outcomes part, in log-odds. */
#pragma once

/* Below this, nothing on the page is worth proposing. */
static const double ODDS_TO_PROPOSE = -2.0;
/* From here up a repair may be made: nine to one, as a wrong click costs far more than a review. */
static const double ODDS_TO_REPAIR = 2.2;
/* How far the best must be ahead of any other element. */
static const double LEAD_TO_REPAIR = 1.0;
/* Once the words have changed, a rival that is likely in itself needs to be this far behind. */
static const double LEAD_WHEN_REWORDED = 4.0;

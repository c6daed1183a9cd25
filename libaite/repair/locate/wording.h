/* Whether a control's new label can mean what its old one did. */
#pragma once

#include "core/base/base.h"

/* Why a control labelled `now` must not stand in for one labelled `was`, or NULL. */
char *wording_objection(const char *was, const char *now);
/* The same for a field that sends the same data: "again" does not make it another, as it would a
 * button. */
char *wording_field_objection(const char *was, const char *now);
/* The part of that which holds even when the written target still matches: see docs/repair.md. */
char *wording_alarm(const char *was, const char *now);
/* Whether the labels differ only by synonyms, word endings and words that say nothing. */
bool wording_equivalent(const char *was, const char *now);
/* Whether one label is the other with words added, and those make no other action of it. */
bool wording_is_extended(const char *was, const char *now);
bool wording_shares_words(const char *was, const char *now);
/* Whether the texts hold different numbers, amounts, ids or {{variables}}. */
bool wording_identifiers_differ(const char *was, const char *now);
/* Whether a link's new label says no more than where it has always led. */
bool wording_names_address(const char *was, const char *now, const char *address);

/* What no score can outweigh: the reasons why a candidate is not the target. */
#pragma once

#include "core/base/base.h"

/* The look-alike that the candidate was on the green run, or NULL. */
const cJSON *rules_known_as(const cJSON *target, const cJSON *lookalikes, const cJSON *candidate);
/* Whether a look-alike fits the candidate exactly as well as the target does. */
bool rules_may_be_twin(const cJSON *target, const cJSON *lookalikes, const cJSON *candidate);
/* Whether the candidate belongs to another row or card than the target did. */
bool rules_other_record(const cJSON *target, const cJSON *candidate);
/* The same words; with none to go by, the same icon, attributes or look. */
bool rules_says_the_same(const cJSON *was, const cJSON *now);
/* Whether its label has gained or lost one word, and kept the others. */
bool rules_nearly_says_the_same(const cJSON *target, const cJSON *candidate);
/*
 * Whether something shows that other words mean the same: a field's name, a link's address, a
 * second name, or a page in another language. An id or a test id alone shows nothing.
 */
bool rules_means_the_same(const cJSON *target, const cJSON *lookalikes, const cJSON *candidate);
/* Whether both are links to one address, which no look-alike had. */
bool rules_same_link(const cJSON *target, const cJSON *lookalikes, const cJSON *candidate);
/* Whether it is of the same kind, and where the target was. */
bool rules_in_its_place(const cJSON *target, const cJSON *candidate);
/* Why it is not safe to act on the candidate, or NULL; *rule is the reason in one word. */
char *rules_objection(const cJSON *target, const cJSON *lookalikes, const cJSON *candidate,
		      const char **rule);
/* Why it is not safe to act on an element that the written target still matches, or NULL. */
char *rules_alarm(const cJSON *target, const cJSON *element);
/* Whether such an element has other words than it had, counts aside. */
bool rules_relabelled(const cJSON *target, const cJSON *element);

/* Showing offers to a person, and making the edits that they approve. */
#pragma once

#include "core/base/base.h"

enum approval {
	APPROVAL_ASK, /* on stdin, once for each element; the end of input is a no */
	APPROVAL_ALL,
	APPROVAL_NONE,
};

struct review {
	enum approval approval;
	int changed;  /* lines */
	int declined; /* lines */
	int problems; /* edits that could not be made */
};

/* The diff goes to stdout, and everything else to stderr. Fails only when a write does. */
int review_offer(struct review *review, const cJSON *offer, struct error *err);

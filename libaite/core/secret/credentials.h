/* Credentials that no script named: an app hands them out, and only their form shows what they are.
 */
#pragma once

#include "core/base/base.h"

/* Whether a field of this name usually holds one, as `access_token` and `_csrf` do. */
bool credential_is_named(const char *name);
/* A body, with MASK_STAND_IN for such fields of JSON or a form, and for each JSON Web Token. */
char *credentials_hide(const char *body);

/* The field that a form now wants, and that the script leaves empty. */
#pragma once

#include "triage/verdict/scene.h"

/* Its line among the page's controls, such as "field branch"; or NULL. The caller frees it. */
char *demanded_field(const struct scene *scene, const cJSON *failure);

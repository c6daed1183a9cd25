/* The report with its three buttons, on loopback, for whoever holds its address. */
#pragma once

#include "triage/confirm/decide.h"

/* Prints the address on stdout, and serves until it is interrupted. */
int page_server_run(const struct hearing *hearing, int port, struct error *err);

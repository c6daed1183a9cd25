/* Firefox's network errors, by the names that Chrome gives them. */
#include "browser/firefox/interpreter.h"

const char *network_error_name(const char *error)
{
	static const char *const names[][2] = {
		{"CONNECTION_REFUSED", "net::ERR_CONNECTION_REFUSED"},
		{"UNKNOWN_HOST", "net::ERR_NAME_NOT_RESOLVED"},
		{"NET_RESET", "net::ERR_CONNECTION_RESET"},
		{"NET_EMPTY_RESPONSE", "net::ERR_HTTP_RESPONSE_CODE_FAILURE"},
		{"NET_ERROR_RESPONSE", "net::ERR_HTTP_RESPONSE_CODE_FAILURE"},
		{"NET_TIMEOUT", "net::ERR_TIMED_OUT"},
		{"OFFLINE", "net::ERR_INTERNET_DISCONNECTED"},
		{"MODULE_SECURITY", "net::ERR_CERT_INVALID"},
		{"BINDING_ABORTED", "net::ERR_ABORTED"},
	};

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		if (strstr(error, names[i][0]))
			return names[i][1];
	}
	return error;
}

/* Apart from url.c, so that only the programs that ask for a site load the suffix list. */
#include <arpa/inet.h>
#include <libpsl.h>

#include "core/base/url.h"

char *url_site(const char *url)
{
	AUTO_FREE char *host = url_host(url);
	struct in_addr address;
	const char *site = *host == '[' || inet_pton(AF_INET, host, &address) == 1
				   ? NULL
				   : psl_registrable_domain(psl_builtin(), host);

	return xstrdup(site ? site : host);
}

/* Delimited messages over descriptors that never block, so that a stuck peer stops nobody. */
#pragma once

#include <poll.h>

#include "core/base/base.h"

/* Between aite-browser and its client, a line's first byte says whom the JSON after it is for. */
enum {
	LINE_BROWSER = 'c',
	LINE_AGENT = 'a',
	LINE_BROKER = 'b',
};

struct channel {
	int in;  /* -1 when closed */
	int out; /* may be the same descriptor */
	char delimiter;
	struct buf received;
	size_t start;   /* of the next message in received */
	size_t scanned; /* up to where received is known to hold no delimiter */
	struct buf unsent;
	size_t sent;
	bool ended; /* the peer has gone; messages already received can still be read */
};

/* Takes the descriptors. With -1, the channel starts closed. */
void channel_open(struct channel *channel, int in, int out, char delimiter);
void channel_close(struct channel *channel);

/* Queues the message after its tag, if that is not 0. */
void channel_queue(struct channel *channel, char tag, const char *message);
void channel_flush(struct channel *channel);

/* Fills two entries for poll(2); channel_serve() then reads and writes what they allow. */
void channel_prepare(const struct channel *channel, struct pollfd *waits);
void channel_serve(struct channel *channel, const struct pollfd *waits);
/* The next whole message, valid until channel_serve(); or NULL. */
const char *channel_next(struct channel *channel);

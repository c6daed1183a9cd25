#include "browser/broker/channel.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

void channel_open(struct channel *channel, int in, int out, char delimiter)
{
	*channel = (struct channel){.in = in, .out = out, .delimiter = delimiter};
	if (in < 0)
		return;
	fcntl(in, F_SETFL, O_NONBLOCK);
	fcntl(out, F_SETFL, O_NONBLOCK);
}

void channel_close(struct channel *channel)
{
	if (channel->out != channel->in)
		close_indirect(&channel->out);
	close_indirect(&channel->in);
	buf_release(&channel->received);
	buf_release(&channel->unsent);
	channel_open(channel, -1, -1, channel->delimiter);
}

void channel_queue(struct channel *channel, char tag, const char *message)
{
	if (channel->out < 0 || channel->ended)
		return;
	if (tag)
		buf_add_char(&channel->unsent, tag);
	buf_add_text(&channel->unsent, message);
	buf_add(&channel->unsent, &channel->delimiter, 1);
}

void channel_flush(struct channel *channel)
{
	while (channel->sent < channel->unsent.length) {
		ssize_t count = write(channel->out, channel->unsent.data + channel->sent,
				      channel->unsent.length - channel->sent);

		if (count < 0 && (errno == EAGAIN || errno == EINTR))
			return;
		if (count < 0)
			break; /* reading will find that the peer has gone */
		channel->sent += (size_t)count;
	}
	buf_truncate(&channel->unsent, 0);
	channel->sent = 0;
}

void channel_prepare(const struct channel *channel, struct pollfd *waits)
{
	waits[0] = (struct pollfd){channel->ended ? -1 : channel->in, POLLIN, 0};
	waits[1] = (struct pollfd){channel->unsent.length ? channel->out : -1, POLLOUT, 0};
}

void channel_serve(struct channel *channel, const struct pollfd *waits)
{
	if (waits[1].revents)
		channel_flush(channel);
	if (!waits[0].revents)
		return;
	if (channel->start) {
		buf_drop_front(&channel->received, channel->start);
		channel->scanned -= channel->start;
		channel->start = 0;
	}
	ssize_t count = buf_read(&channel->received, channel->in);
	if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))
		channel->ended = true;
}

const char *channel_next(struct channel *channel)
{
	struct buf *received = &channel->received;

	if (channel->scanned == received->length)
		return NULL;
	char *end = memchr(received->data + channel->scanned, channel->delimiter,
			   received->length - channel->scanned);
	if (!end) {
		channel->scanned = received->length;
		return NULL;
	}
	const char *message = received->data + channel->start;
	*end = '\0';
	channel->start = (size_t)(end + 1 - received->data);
	channel->scanned = channel->start;
	return message;
}

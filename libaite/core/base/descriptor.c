#include "core/base/descriptor.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

int fd_private(int fd)
{
	if (fd >= 0)
		fcntl(fd, F_SETFD, FD_CLOEXEC);
	return fd;
}

static int both_private(const int ends[2])
{
	fd_private(ends[0]);
	fd_private(ends[1]);
	return 0;
}

int fd_pipe(int ends[2])
{
	return pipe(ends) < 0 ? -1 : both_private(ends);
}

int fd_socket_pair(int ends[2])
{
	return socketpair(AF_UNIX, SOCK_STREAM, 0, ends) < 0 ? -1 : both_private(ends);
}

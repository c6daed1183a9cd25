/* Descriptors that close on exec, as all of aite's do. These fail as their system calls do. */
#pragma once

int fd_pipe(int ends[2]);
int fd_socket_pair(int ends[2]);
/* Returns fd, which may be the -1 of a call that failed. */
int fd_private(int fd);

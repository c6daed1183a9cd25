/* A ternary search tree in one buffer. The root is node 0, so a link of 0 leads nowhere. */
#include "core/secret/finder.h"

enum way {
	LOWER,
	ONWARD,
	HIGHER,
	WAY_COUNT,
};

struct node {
	uint32_t links[WAY_COUNT];
	char byte;
	bool ends;
};

static struct node *node_at(const struct finder *finder, uint32_t index)
{
	return (struct node *)finder->nodes.data + index;
}

static uint32_t add_node(struct finder *finder, char byte)
{
	buf_add(&finder->nodes, &(struct node){.byte = byte}, sizeof(struct node));
	return (uint32_t)(finder->nodes.length / sizeof(struct node) - 1);
}

static enum way way_for(const struct node *node, char byte)
{
	if (byte == node->byte)
		return ONWARD;
	return byte < node->byte ? LOWER : HIGHER;
}

bool finder_is_empty(const struct finder *finder)
{
	return finder->nodes.length == 0;
}

void finder_add(struct finder *finder, const char *sought)
{
	if (!*sought)
		return;
	uint32_t at = finder_is_empty(finder) ? add_node(finder, *sought) : 0;
	for (;;) {
		enum way way = way_for(node_at(finder, at), *sought);

		if (way == ONWARD && !*++sought)
			break;
		if (!node_at(finder, at)->links[way]) {
			uint32_t added = add_node(finder, *sought); /* which may move every node */

			node_at(finder, at)->links[way] = added;
		}
		at = node_at(finder, at)->links[way];
	}
	node_at(finder, at)->ends = true;
}

size_t finder_match(const struct finder *finder, const char *text)
{
	const struct node *node = finder_is_empty(finder) ? NULL : node_at(finder, 0);
	size_t longest = 0;

	for (size_t length = 0; node && text[length];) {
		enum way way = way_for(node, text[length]);

		length += way == ONWARD;
		if (way == ONWARD && node->ends)
			longest = length;
		node = node->links[way] ? node_at(finder, node->links[way]) : NULL;
	}
	return longest;
}

void finder_release(struct finder *finder)
{
	buf_release(&finder->nodes);
}

# Turns --help (usage, summary, details, headed lists) into a man page.
# A second "usage:" line starts the help of a program that shares the first one's name.

function roff(text,    parts, count, at) {
	count = split(text, parts, /\\/)
	text = parts[1]
	for (at = 2; at <= count; at++)
		text = text "\\e" parts[at]
	gsub(/-/, "\\-", text)
	gsub(/'/, "\\(aq", text)
	gsub(/`/, "\\(ga", text)
	return "\\&" text
}

function add(line) {
	body = body line "\n"
}

/^usage: / {
	synopsis = synopsis roff(substr($0, 8)) "\n.br\n"
	add(usages++ ? ".SH THE PROGRAM " toupper(name) : ".SH DESCRIPTION")
	listing = 0
	next
}
/^$/ { fresh = 1; listing = 0; next }
summary == "" { summary = $0 }
/^[A-Z][A-Za-z ,]*:$/ {
	add(".SH " toupper(substr($0, 1, length($0) - 1)))
	listing = 1
	fresh = 0
	next
}
listing && /^  [^ ]/ {
	row = substr($0, 3)
	gap = match(row, /  +/)
	add(".TP\n\\fB" roff(gap ? substr(row, 1, gap - 1) : row) "\\fR")
	if (gap)
		add(roff(substr(row, gap + RLENGTH)))
	next
}
listing { sub(/^ +/, "") }
fresh { add(".PP"); fresh = 0 }
{ add(roff($0)) }

END {
	if (!usages || summary == "") {
		print name ": --help has no usage line or no summary" >"/dev/stderr"
		exit 1
	}
	printf ".TH %s 1 %s \"aite %s\" \"aite manual\"\n", toupper(name), day, version
	printf ".SH NAME\n%s \\- %s\n", name, roff(summary)
	printf ".SH SYNOPSIS\n%s%s", synopsis, body
	print ".SH SEE ALSO\n.BR aite (1),\n.BR aite\\-language (5),\n.BR aite\\-records (5)"
}

/*
 * The program behind the project sample-source: a syntax highlighter that searches its keywords one by one.
 *
 * KEYWORDS says how many it knows, up to 70. In sample-drift it is a part of publish.c, and each commit adds a
 * keyword. That costs half a percent of the whole: too little to fail one commit, and enough to add up.
 * The script record, beside this file, has the commands.
 */
#include <stdio.h>

static const char *const keywords[] = {
    "select", "from", "where", "and", "or", "not", "null", "insert", "into", "values", "update", "set", "delete", "create",
    "table", "index", "view", "drop", "alter", "add", "column", "primary", "key", "foreign", "references", "unique",
    "check", "default", "join", "inner", "outer", "left", "right", "full", "cross", "on", "using", "group", "by", "having",
    "order", "asc", "desc", "limit", "offset", "union", "all", "distinct", "as", "in", "exists", "between", "like", "is",
    "case", "when", "then", "else", "end", "cast", "with", "recursive", "over", "partition", "window", "returning",
    "merge", "lateral", "filter", "fetch"};

static const char query[] =
    "select customer.name, sum(invoice.amount * 1.19), max(invoice.due_date), count(item.id), region.code\n"
    "from customer, invoice, item, region where invoice.customer_id = customer.id and item.invoice_id = invoice.id\n"
    "  and invoice.amount > 2500 and region.label <> 'north & <east>' -- the large ones, outside the home region\n";

static char page[1 << 14];
static int written;

static int is_letter(char c) { return (c >= 'a' && c <= 'z') || c == '_'; }

static int word_length(const char *text) {
  int length = 0;
  while (is_letter(text[length])) length++;
  return length;
}

static int find_keyword(const char *word, int length) {
  for (int i = 0; i < KEYWORDS; i++) {
    int same = 0;
    while (same < length && keywords[i][same] == word[same]) same++;
    if (same == length && keywords[i][same] == 0) return i;
  }
  return -1;
}

static void put(char c) { page[written++] = c; }

static void put_markup(const char *markup) {
  while (*markup) put(*markup++);
}

static void put_escaped(char c) {
  if (c == '<') put_markup("&lt;");
  else if (c == '&') put_markup("&amp;");
  else put(c);
}

static void put_word(const char *word, int length) {
  put_markup(find_keyword(word, length) < 0 ? "<span class=\"name\">" : "<span class=\"keyword\">");
  for (int i = 0; i < length; i++) put(word[i]);
  put_markup("</span>");
}

static void highlight(const char *text) {
  while (*text) {
    int length = word_length(text);
    if (length > 0) put_word(text, length);
    else put_escaped(*text);
    text += length > 0 ? length : 1;
  }
}

static unsigned checksum(void) {
  unsigned sum = 0;
  for (int i = 0; i < written; i++) sum = sum * 31 + (unsigned char) page[i];
  return sum;
}

int main(void) {
  unsigned sum = 0;
  for (int i = 0; i < 200; i++) {
    written = 0;
    highlight(query);
    sum += checksum();
  }
  printf("%u\n", sum);
}

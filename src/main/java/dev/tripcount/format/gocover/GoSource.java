package dev.tripcount.format.gocover;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a cover profile leaves out of one Go file: its declarations, and where each if and for has its body. */
final class GoSource {

    /**
     * One at the top level, by its tokens.
     *
     * @param name as pprof gives it, without the package
     * @param names what other code calls it by: for a method, its type
     * @param body a function's opening brace; else −1
     */
    record Declaration(String name, Set<String> names, int first, int end, int body) {}

    /** An if or a for, by its tokens. */
    record Control(boolean isLoop, int keyword, int open, int close) {}

    final GoTokens tokens;
    final List<Declaration> declarations = new ArrayList<>();

    GoSource(String text) {
        tokens = new GoTokens(text);
        for (int first = 0, end; first < tokens.size(); first = end) {
            end = first + 1;
            while (end < tokens.size()
                    && !(tokens.depth(end) == 0 && !isClosing(end) && tokens.followsAStatement(end))) {
                end++;
            }
            declarations.add(tokens.is(first, "func") ? function(first, end) : other(first, end));
        }
    }

    private boolean isClosing(int token) {
        return tokens.is(token, "}") || tokens.is(token, ")") || tokens.is(token, "]");
    }

    private Declaration function(int first, int end) {
        int body = end - 1;
        while (body > first && !(tokens.depth(body) == 0 && tokens.is(body, "{"))) {
            body--;
        }
        if (!tokens.is(first + 1, "(")) {
            return new Declaration(tokens.text(first + 1), Set.of(tokens.text(first + 1)), first, end, body);
        }
        int close = tokens.closing(first + 1);
        int type = close - 1;
        while (type > first && !(tokens.depth(type) == 1 && tokens.isWord(type))) {
            type--;
        }
        String receiver = tokens.is(type - 1, "*") ? "(*" + tokens.text(type) + ")" : tokens.text(type);
        return new Declaration(receiver + "." + tokens.text(close + 1), Set.of(tokens.text(type)), first, end, body);
    }

    /** Its only code is that of function literals. */
    private Declaration other(int first, int end) {
        boolean grouped = tokens.is(first + 1, "(");
        Set<String> names = IntStream.range(first + 1, end)
                .filter(token -> tokens.depth(token) == (grouped ? 1 : 0) && tokens.isWord(token))
                .filter(token -> token <= first + 2 || tokens.followsAStatement(token) || tokens.is(token - 1, ","))
                .mapToObj(tokens::text)
                .collect(Collectors.toSet());
        return new Declaration(tokens.text(first + (grouped ? 2 : 1)), names, first, end, -1);
    }

    Optional<Declaration> around(int token) {
        int low = 0;
        for (int high = declarations.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (declarations.get(middle).end() <= token) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < declarations.size() ? Optional.of(declarations.get(low)) : Optional.empty();
    }

    List<Control> controls() {
        List<Control> controls = new ArrayList<>();
        for (int keyword = 0; keyword < tokens.size(); keyword++) {
            if (tokens.is(keyword, "if") || tokens.is(keyword, "for")) {
                int open = body(keyword);
                if (open > 0) {
                    controls.add(new Control(tokens.is(keyword, "for"), keyword, open, tokens.closing(open)));
                }
            }
        }
        return controls;
    }

    /** The braces of a literal in the header are followed by more of the header. */
    private int body(int keyword) {
        for (int token = keyword + 1; token < tokens.size() && tokens.depth(token) >= tokens.depth(keyword); token++) {
            if (tokens.depth(token) == tokens.depth(keyword) && tokens.is(token, "{")) {
                int next = tokens.closing(token) + 1;
                if (tokens.is(next, "else")
                        || tokens.is(next, "}")
                        || tokens.followsAStatement(next)
                        || isLast(next, keyword)) {
                    return token;
                }
            }
        }
        return -1;
    }

    /** Whether a semicolon ends the whole statement, and not a part of its header, which a brace would follow. */
    private boolean isLast(int semicolon, int keyword) {
        int token = semicolon + 1;
        while (token < tokens.size()
                && tokens.line(token) == tokens.line(semicolon)
                && !(tokens.is(token, "{") && tokens.depth(token) == tokens.depth(keyword))) {
            token++;
        }
        return tokens.is(semicolon, ";")
                && (!tokens.is(token, "{") || tokens.is(semicolon + 1, "if") || tokens.is(semicolon + 1, "for"));
    }

    /** The line of each statement that starts within some offsets, up to a number of them. */
    int[] statementLines(int from, int to, int most) {
        int first = tokens.firstFrom(from);
        int start = tokens.is(first, "{") && tokens.offset(first) == from ? first + 1 : first;
        int end = Math.min(tokens.firstFrom(to), tokens.size());
        return IntStream.range(start, end)
                .filter(token -> token == start
                        || (tokens.depth(token) == tokens.depth(start)
                                && !isClosing(token)
                                && tokens.followsAStatement(token)))
                .limit(most)
                .map(tokens::line)
                .toArray();
    }
}

package dev.tripcount.review.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.diff.regression.Explanation;
import dev.tripcount.profile.text.Words;
import dev.tripcount.review.Finding;
import dev.tripcount.review.cause.FindingLine;
import dev.tripcount.run.Run;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds a Markdown comment for a forge. User text is escaped, and the size stays within every forge's limit. */
final class Markdown {
    static final int MOST_FINDINGS = 10;
    static final int MOST_OTHERS = 5;

    /** GitHub allows 65,536 characters, and Gitea on MySQL may allow only as many bytes. The rest is for headings. */
    private static final int MOST_BYTES = 60_000;

    private static final int LONGEST_SENTENCE = 700;

    /** A parameter list, which is kept together with the name of its test or function. */
    private static final Pattern PARAMETERS = Pattern.compile("(?<=\\w)\\([^()]*\\)(?: ×\\d+)?");

    private final StringBuilder out;
    private int bytes;

    Markdown(String firstLine) {
        out = new StringBuilder(firstLine).append('\n');
        bytes = firstLine.getBytes(UTF_8).length;
    }

    <T> void list(String title, List<T> items, int most, Function<T, String> item) {
        section("**" + title + "**\n", items, most, it -> "- " + item.apply(it), "- and ");
    }

    <T> void table(List<String> columns, List<T> rows, int most, Function<T, Stream<String>> cells) {
        String heading = row(columns.stream()) + "\n" + "|---".repeat(columns.size()) + "|";
        section(heading, rows, most, it -> row(cells.apply(it)), "\nAnd ");
    }

    private static String row(Stream<String> cells) {
        return cells.map(cell -> cell.replace("|", "\\|")).collect(Collectors.joining(" | ", "| ", " |"));
    }

    private <T> void section(String heading, List<T> items, int most, Function<T, String> line, String more) {
        if (items.isEmpty()) {
            return;
        }
        out.append('\n').append(heading).append('\n');
        int shown = 0;
        for (; shown < Math.min(most, items.size()); shown++) {
            String next = line.apply(items.get(shown));
            int size = next.getBytes(UTF_8).length + 1;
            if (bytes + size > MOST_BYTES) {
                break;
            }
            bytes += size;
            out.append(next).append('\n');
        }
        if (shown < items.size()) {
            out.append(more).append(items.size() - shown).append(" more\n");
        }
    }

    boolean contains(String text) {
        return out.indexOf(text) >= 0;
    }

    @Override
    public String toString() {
        return out.toString();
    }

    /** @param where Markdown to put after the finding's message */
    static String finding(Finding finding, String where, CheckLinks links) {
        StringBuilder line = new StringBuilder();
        if (finding.state() == Finding.State.ACCEPTED) {
            line.append("*Accepted.* ");
        } else if (finding.state() == Finding.State.INHERITED) {
            line.append("*Inherited")
                    .append(
                            finding.firstCommit() == null
                                    ? ""
                                    : " from " + text(Run.shortCommit(finding.firstCommit())))
                    .append(".* ");
        }
        line.append(text(finding.message(), Stream.ofNullable(finding.function())));
        if (finding.drift() && finding.firstCommit() != null) {
            line.append(" It began in ")
                    .append(text(Run.shortCommit(finding.firstCommit())))
                    .append('.');
        }
        line.append(where);
        if (links.function(finding) != null) {
            line.append(" [Function](").append(links.function(finding)).append(") ·");
        }
        line.append(" [Comparison](").append(links.comparison(finding)).append(')');
        if (finding.state() == Finding.State.OPEN) {
            if (links.line(finding) != null) {
                line.append("\n  - ")
                        .append(text(
                                links.cause(finding).advice(),
                                links.cause(finding).lines().stream().map(FindingLine::address)))
                        .append(" [Source](")
                        .append(links.line(finding))
                        .append(')');
            }
            Stream.concat(
                            finding.explanations().stream()
                                    .filter(reason -> reason.kind() != Explanation.Kind.TEST)
                                    .limit(MOST_OTHERS),
                            finding.explanations().stream().filter(reason -> reason.kind() == Explanation.Kind.TEST))
                    .forEach(reason -> line.append("\n  - ")
                            .append(text(reason.message(), Stream.ofNullable(finding.function()))));
            finding.callees().stream()
                    .limit(MOST_OTHERS)
                    .forEach(callee -> line.append("\n  - Under it, ")
                            .append(text(callee.message(), Stream.ofNullable(callee.function()))));
        }
        return line.toString();
    }

    /**
     * Escapes a sentence. A word that contains anything that Markdown, HTML or a code host acts on (emphasis, a tag, a
     * mention, an issue number, a link, an emoji) goes in a code span, where none of those apply.
     */
    static String text(String sentence) {
        return text(sentence, Stream.empty());
    }

    /** @param names names to keep in one piece, even if they contain spaces */
    private static String text(String sentence, Stream<@Nullable String> names) {
        String plain = Words.shortened(sentence, LONGEST_SENTENCE)
                .replaceAll("[\\p{Cc}\\u2028\\u2029]", " ")
                .strip();
        for (String name : names.filter(Objects::nonNull).toList()) {
            plain = plain.replace(name, name.replace(' ', '\0'));
        }
        plain = PARAMETERS
                .matcher(plain)
                .replaceAll(found -> Matcher.quoteReplacement(found.group().replace(' ', '\0')));
        return Arrays.stream(plain.split(" +"))
                .map(Markdown::word)
                .collect(Collectors.joining(" "))
                .replace('\0', ' ')
                .replaceFirst("^(\\d+)([.)]) ", "$1\\\\$2 ");
    }

    private static String word(String word) {
        if (word.matches("\\(?(?:[\\p{L}\\d][\\p{L}\\d'-]*|[+−±]?[\\d,.]+%?|→)\\)?[.,:;]?")
                && !word.matches("(?i).*GH-\\d.*")) {
            return word;
        }
        int end = word.matches(".+[.,:;]") ? word.length() - 1 : word.length();
        String code = word.substring(0, end);
        int longestRun = Pattern.compile("`+")
                .matcher(code)
                .results()
                .mapToInt(run -> run.group().length())
                .max()
                .orElse(0);
        String fence = "`".repeat(longestRun + 1);
        String padding = longestRun == 0 ? "" : " ";
        return code.isEmpty() ? word : fence + padding + code + padding + fence + word.substring(end);
    }
}

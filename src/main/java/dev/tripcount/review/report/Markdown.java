package dev.tripcount.review.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.commit.Commit;
import dev.tripcount.profile.text.Words;
import dev.tripcount.review.Finding;
import dev.tripcount.review.cause.FindingLine;
import dev.tripcount.review.commit.MergedFinding;
import dev.tripcount.rule.Explanation;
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

    void paragraph(String sentence) {
        out.append('\n').append(text(sentence)).append('\n');
    }

    void table(Figures figures, int most) {
        section(heading(figures), figures.rows(), most, Markdown::row, "\nAnd ");
    }

    /** Adds parts that a forge shows only when asked. */
    void folded(String summary, Runnable parts) {
        out.append("\n<details><summary>").append(summary).append("</summary>\n");
        parts.run();
        out.append("\n</details>\n");
    }

    private static String heading(Figures figures) {
        return row(figures.columns().stream().map(Markdown::text)) + "\n|---"
                + "|--:".repeat(Math.max(0, figures.columns().size() - 1)) + "|";
    }

    private static String row(Figures.Row row) {
        return row(Stream.concat(
                Stream.of(text(row.name(), Stream.of(row.name()))),
                row.cells().stream().map(Markdown::text)));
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
    static String finding(MergedFinding merged, String where, CheckLinks links) {
        Finding finding = merged.worst().finding();
        StringBuilder line = new StringBuilder();
        if (finding.state() == Finding.State.ACCEPTED) {
            line.append("*Accepted.* ");
        } else if (finding.state() == Finding.State.INHERITED) {
            line.append("*Inherited")
                    .append(
                            finding.firstCommit() == null
                                    ? ""
                                    : " from " + text(Commit.shortName(finding.firstCommit())))
                    .append(".* ");
        }
        line.append(message(finding));
        if (finding.drift() && finding.firstCommit() != null) {
            line.append(" It began in ")
                    .append(text(Commit.shortName(finding.firstCommit())))
                    .append('.');
        }
        if (finding.productionShare() != null) {
            line.append(' ').append(text("It is " + finding.inProductionInWords() + "."));
        }
        line.append(where);
        if (links.function(finding) != null) {
            line.append(" [Function](").append(links.function(finding)).append(") ·");
        }
        line.append(" [Comparison](").append(links.comparison(finding)).append(')');
        if (finding.state() == Finding.State.OPEN) {
            if (!links.cause(finding).advice().isEmpty()) {
                line.append("\n  - ")
                        .append(text(
                                links.cause(finding).advice(),
                                links.cause(finding).lines().stream().map(FindingLine::address)))
                        .append(links.line(finding) == null ? "" : " [Source](" + links.line(finding) + ")");
            }
            Stream.concat(
                            finding.explanations().stream()
                                    .filter(reason -> reason.kind() != Explanation.Kind.TEST)
                                    .limit(MOST_OTHERS),
                            finding.explanations().stream().filter(reason -> reason.kind() == Explanation.Kind.TEST))
                    .forEach(reason -> line.append("\n  - ")
                            .append(text(
                                    reason.message(),
                                    Stream.ofNullable(
                                            reason.kind() == Explanation.Kind.STATEMENT
                                                    ? reason.location()
                                                    : finding.function()))));
            Figures figures = Figures.of(merged);
            if (!figures.rows().isEmpty()) {
                line.append(Stream.concat(
                                Stream.of("\n\n" + heading(figures)),
                                figures.rows().stream().map(Markdown::row))
                        .collect(Collectors.joining("\n"))
                        .replaceAll("\n(?=\\|)", "\n  "));
            }
        }
        return line.toString();
    }

    static String message(Finding finding) {
        return text(
                finding.message(),
                Stream.concat(Stream.of(finding), finding.callees().stream().limit(1))
                        .map(Finding::function));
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
        if (word.matches("\\(?(?:[\\p{L}\\d][\\p{L}\\d'-]*|[+−±]?[\\d,.]+%?|[→›])\\)?[.,:;]?")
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

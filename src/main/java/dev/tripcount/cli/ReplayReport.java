package dev.tripcount.cli;

import dev.tripcount.profile.text.Words;
import dev.tripcount.rule.Verdict;
import dev.tripcount.storage.StoredJson;
import dev.tripcount.web.Show;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What the gate would have said of some commits. */
final class ReplayReport {

    private static final int LONGEST_SUBJECT = 70;
    private static final int MOST_REASONS = 3;

    /** @param noise how far its change may be off, as a fraction; null if that is unknown */
    record Replayed(
            String commit,
            String subject,
            String verdict,
            String headline,
            @Nullable Double noise,
            List<String> findings,
            List<String> notes,
            String url) {}

    record Skipped(String commit, String subject, String reason) {}

    private record Whole(String url, long red, @Nullable Double noise, List<Replayed> commits, List<Skipped> skipped) {}

    private final String url;
    private final List<Replayed> replayed = new ArrayList<>();
    private final List<Skipped> skipped = new ArrayList<>();

    /** @param url the project's page */
    ReplayReport(String url) {
        this.url = url;
    }

    void add(String commit, String subject, JsonNode check) {
        JsonNode noise = check.at("/total/noise");
        replayed.add(new Replayed(
                commit,
                subject,
                check.path("verdict").asString(),
                check.path("headline").asString(),
                noise.isNumber() ? noise.asDouble() : null,
                check.path("findings")
                        .valueStream()
                        .filter(it -> it.path("state").asString().equals("open"))
                        .map(it -> it.path("message").asString())
                        .toList(),
                check.path("notes").valueStream().map(JsonNode::asString).toList(),
                url + "/commits/" + commit));
    }

    void skip(String commit, String subject, String reason) {
        skipped.add(new Skipped(commit, subject, reason));
    }

    void requireSome() {
        if (replayed.isEmpty()) {
            throw new Refusal("No commit could be profiled: on the last, "
                    + skipped.get(skipped.size() - 1).reason() + ".");
        }
    }

    private List<Replayed> with(Verdict verdict) {
        return replayed.stream()
                .filter(it -> it.verdict().equals(Words.id(verdict)))
                .toList();
    }

    /** The last check's, since it has the longest history to go by. One run before it shows no spread. */
    private @Nullable Double noise() {
        return replayed.size() < 3 ? null : replayed.get(replayed.size() - 1).noise();
    }

    String json() {
        return StoredJson.MAPPER
                .valueToTree(new Whole(url, with(Verdict.REGRESSED).size(), noise(), replayed, skipped))
                .toPrettyString();
    }

    String text() {
        StringBuilder out = new StringBuilder(Terminal.STYLE.of(
                        "strong",
                        "The gate would have failed " + with(Verdict.REGRESSED).size() + " of "
                                + Words.count(
                                        replayed.size()
                                                - (long) with(Verdict.NO_BASELINE)
                                                        .size(),
                                        "commit") + " that it judged."))
                .append('\n');
        Double noise = noise();
        out.append(
                        noise == null
                                ? "The noise is unknown, with so few commits."
                                : noise == 0
                                        ? "The counts showed no noise."
                                        : "The noise is about ±" + Words.percent(noise) + " of the whole.")
                .append('\n');
        for (Verdict verdict : List.of(Verdict.REGRESSED, Verdict.INCONCLUSIVE)) {
            for (Replayed commit : with(verdict)) {
                out.append(heading(verdict.tone(), Show.word(verdict), commit.commit(), commit.subject()));
                Stream.concat(
                                Stream.of(commit.headline() + "."),
                                (verdict == Verdict.REGRESSED ? commit.findings() : commit.notes())
                                        .stream().limit(MOST_REASONS))
                        .forEach(line ->
                                out.append("  ").append(Words.oneLine(line)).append('\n'));
                out.append("  ").append(commit.url()).append('\n');
            }
        }
        skipped.forEach(commit -> out.append(heading("quiet", "skipped", commit.commit(), commit.subject()))
                .append("  ")
                .append(Words.oneLine(commit.reason()))
                .append('\n'));
        return out.append("\nThe trends are at ").append(url).toString();
    }

    private static String heading(String tone, String word, String commit, String subject) {
        return "\n" + Terminal.STYLE.of(tone, word) + " " + Git.shortened(commit) + " "
                + Words.oneLine(Words.shortened(subject, LONGEST_SUBJECT)) + "\n";
    }
}

package dev.tripcount.review.report;

import static java.util.Objects.requireNonNull;

import dev.tripcount.commit.Series;
import dev.tripcount.review.Check;
import dev.tripcount.review.Finding;
import dev.tripcount.review.commit.CommitVerdict;
import dev.tripcount.review.commit.MergedFinding;
import dev.tripcount.review.commit.Outcome;
import dev.tripcount.review.commit.SeriesCheck;
import dev.tripcount.rule.Explanation;
import dev.tripcount.rule.Verdict;
import dev.tripcount.run.Run;
import dev.tripcount.web.Show;
import java.io.StringWriter;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes checks as JUnit XML: a suite for each check, with one test for each finding and one for the whole check. */
final class JunitReport {
    private interface Suites {
        void write(JunitReport report) throws XMLStreamException;
    }

    private final XMLStreamWriter xml;

    private JunitReport(XMLStreamWriter xml) {
        this.xml = xml;
    }

    static String of(Run run, Check check, Outcome outcome, CheckLinks links) {
        return document(report -> report.write(suite(run.project(), run.labels().workload()), check, outcome, links));
    }

    /** A series that has not arrived is reported as an error, since a skipped test would look green. */
    static String of(CommitVerdict commit, CheckLinks links) {
        String project = commit.contents().project();
        return document(report -> {
            for (SeriesCheck row : commit.rows()) {
                if (row.check().verdict() != Verdict.INCOMPLETE && row.check().verdict() != Verdict.PENDING) {
                    report.write(suite(project, row.series().title()), row.check(), Outcome.of(List.of(row)), links);
                }
            }
            for (Series series : commit.awaited()) {
                report.writeAwaited(suite(project, series.title()), links.commit(commit.contents()));
            }
        });
    }

    private static String suite(String project, String workload) {
        return "tripcount." + project + "." + workload;
    }

    private static String document(Suites suites) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeStartElement("testsuites");
            suites.write(new JunitReport(xml));
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException impossibleInMemory) {
            throw new IllegalStateException(impossibleInMemory);
        }
        return text + "\n";
    }

    private void writeAwaited(String suite, String link) throws XMLStreamException {
        start("testsuite", "name", suite, "tests", 1, "failures", 0, "errors", 1, "skipped", 0);
        start("testcase", "classname", suite, "name", "check");
        start("error", "message", "This commit has no complete run of the workload.");
        lines(Stream.of(link));
        end(3);
    }

    private void end(int elements) throws XMLStreamException {
        for (int i = 0; i < elements; i++) {
            xml.writeEndElement();
        }
    }

    private void write(String suite, Check check, Outcome outcome, CheckLinks links) throws XMLStreamException {
        boolean undecided = check.verdict() != Verdict.PASS && check.verdict() != Verdict.REGRESSED;
        int failures = outcome.open().size();
        int findings = outcome.findings().size();
        start(
                "testsuite",
                "name",
                suite,
                "tests",
                findings + 1,
                "failures",
                failures,
                "errors",
                0,
                "skipped",
                findings - failures + (undecided ? 1 : 0));
        for (MergedFinding merged : outcome.findings()) {
            Finding finding = merged.worst().finding();
            start(
                    "testcase",
                    "classname",
                    suite,
                    "name",
                    finding.title()
                            + (outcome.rows().size() == 1
                                    ? ""
                                    : " (" + merged.worst().measure().metric() + ")"));
            boolean open = finding.state() == Finding.State.OPEN;
            start(
                    open ? "failure" : "skipped",
                    "message",
                    (open ? "" : Show.word(requireNonNull(finding.state())) + ": ") + finding.message());
            lines(Stream.ofNullable(finding.drift() ? finding.firstCommit() : null)
                    .map(commit -> "It began in " + commit + "."));
            lines(Stream.of(finding)
                    .filter(it -> open)
                    .map(it -> links.cause(it).advice())
                    .filter(advice -> !advice.isEmpty()));
            lines(finding.explanations().stream().map(Explanation::message));
            lines(Figures.of(merged).lines());
            lines(Stream.of(open ? links.line(finding) : null, links.function(finding), links.comparison(finding))
                    .filter(Objects::nonNull));
            end(2);
        }
        start("testcase", "classname", suite, "name", "check");
        if (undecided) {
            start("skipped", "message", outcome.inWords(check));
            xml.writeEndElement();
        }
        start("system-out");
        lines(Stream.of(outcome.headline(check) + ".", links.check(check.run())));
        lines(Figures.ofWholes(outcome).lines());
        lines(check.rises().stream().map(rise -> "Fails nothing: " + rise.message()));
        lines(check.advisories().stream().map(advisory -> "Advisory: " + advisory.message()));
        lines(check.improvements().stream().map(improvement -> "Improvement: " + improvement.message()));
        lines(check.muted().stream().map(finding -> "Muted: " + finding.message()));
        lines(check.notes().stream());
        end(3);
    }

    private void start(String element, Object... attributes) throws XMLStreamException {
        xml.writeStartElement(element);
        for (int i = 0; i < attributes.length; i += 2) {
            xml.writeAttribute(attributes[i].toString(), legal(attributes[i + 1].toString()));
        }
    }

    private void lines(Stream<String> lines) throws XMLStreamException {
        xml.writeCharacters(lines.map(line -> legal(line) + "\n").collect(Collectors.joining()));
    }

    /** XML 1.0 cannot hold these characters, even escaped. */
    private static String legal(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF]", "\uFFFD");
    }
}

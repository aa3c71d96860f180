package dev.tripcount.review.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ReportsTest {
    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api).history(Team.program());

    private String report(String run, String format) {
        return api.fetch("/runs/" + run + "/check", "format", format)
                .expect(200)
                .text();
    }

    @Test
    void aCleanReportIsOneLineAndEveryReportOfASeriesHasTheSameMarker() {
        String clean = report(team.commit("a", Team.program()), "markdown");
        assertThat(clean).hasLineCount(1).startsWith("**Tripcount: pass.**");
        assertThat(report(team.commit("b", Team.program("f1", 500)), "markdown"))
                .contains(clean.substring(clean.indexOf("<!--")), "**Improvements**", "f1 does 95% less work");
    }

    @Test
    void aReportGivesTheWholeThenTheCauseThenTheFiguresAndFoldsWhatFailsNothing() {
        team.mute("pattern", "f3");
        String run = team.commit("a", Team.program("f1", 30_000, "f2", 10_300, "f3", 12_000));
        for (String report : List.of(
                report(run, "markdown"),
                api.fetch("/projects/" + team.project + "/commits/c2", "format", "markdown")
                        .text())) {
            assertThat(report)
                    .startsWith("**Tripcount: regressed.** The program does 27.9% more work. 1 regression ")
                    .containsSubsequence(
                            "- f1 does 3 times the work, which adds 25% to the program.",
                            "  | f1 | 10,000 | 30,000 | +200% |",
                            "**Muted**\n\n- f3 does 20% more work",
                            "| default | 80,000 events | 102,300 events | +27.9% |",
                            "<details><summary>1 rise that fails nothing</summary>",
                            "| f2 | 10,000 | 10,300 | +3% | +0.4% |");
        }
        JsonNode commit = api.get("/projects/" + team.project + "/commits/c2");
        assertThat(Stream.of("findings", "rises", "muted").map(list -> Api.column(commit.get(list), "function")))
                .containsExactly(List.of("f1"), List.of("f2"), List.of("f3"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            parse rose (+5%; 1,000 → 2).  | parse rose (+5%; 1,000 → 2).
            __init__ and *p.              | `__init__` and `*p`.
            <img src=x> @team #12 :tada:  | `<img` `src=x>` `@team` `#12` `:tada`:
            [a](http://x) a`b             | `[a](http://x)` `` a`b ``
            1. - x                        | 1\\. `-` x
            """)
    void namesStayTextInMarkdown(String sentence, String markdown) {
        assertThat(Markdown.text(sentence)).isEqualTo(markdown);
    }

    @Test
    void namesStayTextInJunit() throws Exception {
        String xml = report(team.commit("a", Team.program("]]><x a=\"&\u0001\n", 5_000)), "junit");
        org.w3c.dom.Document document = javax.xml.parsers.DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(xml.getBytes(UTF_8)));
        assertThat(document.getElementsByTagName("failure").getLength()).isEqualTo(1);
        assertThat(document.getElementsByTagName("testcase")
                        .item(0)
                        .getAttributes()
                        .getNamedItem("name")
                        .getNodeValue())
                .startsWith("]]><x a=\"&");
    }
}

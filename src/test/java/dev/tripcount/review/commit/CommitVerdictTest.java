package dev.tripcount.review.commit;

import static dev.tripcount.support.Api.column;
import static dev.tripcount.support.Team.program;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import tools.jackson.databind.JsonNode;

@Tag("storage")
class CommitVerdictTest {
    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api);
    private final String project = "/projects/" + team.project;

    private String land(String... workloads) {
        String commit = team.land();
        Stream.of(workloads).forEach(workload -> team.send("main", commit, program(), "workload", workload));
        return commit;
    }

    private String send(String workload, String profile, Object... more) {
        Object[] query =
                Stream.concat(Stream.of("workload", workload), Stream.of(more)).toArray();
        return team.send("topic", "head", profile, query);
    }

    private JsonNode head() {
        return api.get(project + "/commits/head");
    }

    private String verdict() {
        Api.Answer answer = api.fetch(project + "/commits/head").expect(200);
        assertThat(answer.header("Tripcount-Verdict"))
                .isEqualTo(answer.json().get("verdict").asString());
        return answer.header("Tripcount-Verdict");
    }

    private String markdown() {
        return api.fetch(project + "/commits/head", "format", "markdown")
                .expect(200)
                .text();
    }

    @Test
    void aJobThatHasNotReportedKeepsTheCommitFromPassing() throws Exception {
        String base = land("parse", "print", "load");
        send("parse", program());
        assertThat(verdict()).isEqualTo("incomplete");
        assertThat(head().get("base").asString()).isEqualTo(base);
        assertThat(column(head().get("missing"), "workload")).containsExactly("load", "print");
        assertThat(markdown()).contains("Waiting for load, print.").hasLineCount(1);
        Document junit = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(
                        api.fetch(project + "/commits/head", "format", "junit").body()));
        assertThat(junit.getElementsByTagName("testsuite").getLength()).isEqualTo(3);
        assertThat(junit.getElementsByTagName("error").getLength()).isEqualTo(2);

        send("print", program());
        send("load", program(), "shard", "1/2");
        assertThat(verdict()).isEqualTo("incomplete");
        send("load", "{}", "shard", "2/2");
        assertThat(verdict()).isEqualTo("pass");
        assertThat(markdown()).contains("No new regression in 3 workloads.").hasLineCount(1);
    }

    @Test
    void aRegressionOutranksWhatIsMissingAndANewWorkloadHidesNothing() {
        land("parse", "print");
        send("new", program());
        send("parse", program("f1", 20_000));
        assertThat(verdict()).isEqualTo("regressed");
        assertThat(head().get("headline").asString())
                .isEqualTo("parse does 12.5% more work. 1 regression in 1 of 2 workloads. Waiting for print");
        assertThat(column(head().get("checks"), "verdict")).containsExactly("regressed", "no_baseline");
    }

    @Test
    void aFirstCommitHasNoBaselineAndTooFewSamplesAreInconclusive() {
        String first = land("parse");
        team.send("main", first, "main;a 30\nmain;b 20\n", "workload", "sampled");
        assertThat(api.get(project + "/commits/" + first).get("verdict").asString())
                .isEqualTo("no_baseline");
        send("parse", program());
        send("sampled", "main;a 31\nmain;b 20\n");
        assertThat(verdict()).isEqualTo("inconclusive");
    }

    @Test
    void aRetiredWorkloadIsNotAwaitedUntilThatIsUndone() {
        land("parse", "gone");
        send("parse", program());
        String retirement =
                project + "/retirements/" + head().at("/missing/0/series").asString();
        api.json("PUT", retirement, Map.of()).expect(204);
        assertThat(verdict()).isEqualTo("pass");
        assertThat(column(api.get(project + "/retirements"), "title")).containsExactly("gone");

        api.delete(retirement).expect(204);
        assertThat(verdict()).isEqualTo("incomplete");
        assertThat(api.delete(retirement).problem(404)).contains("not retired");
        assertThat(api.json("PUT", project + "/retirements/nothing", Map.of()).problem(404))
                .contains("no series");
    }

    @Test
    void aJobThatCrashesOnMainTooIsStillAwaited() {
        land("parse", "print");
        Stream.generate(() -> land("parse"))
                .limit(3)
                .forEach(crashed -> assertThat(api.get(project + "/commits/" + crashed)
                                .get("verdict")
                                .asString())
                        .isEqualTo("incomplete"));
        send("parse", program());
        assertThat(column(head().get("missing"), "workload")).containsExactly("print");
    }

    @Test
    void neitherAnEarlierMergeNorARunThatCannotBeComparedClearsARegression() {
        land("parse");
        Object[] labels = {"workload", "parse", "pull_request", 7, "head_commit", "head", "committed_at", 2_000_000_002
        };
        team.send("topic", "later", program("f1", 20_000), labels);
        labels[labels.length - 1] = 2_000_000_001;
        team.send("topic", "earlier", program(), labels);
        send("parse", program("f1", 20_000), "pull_request", 7, "work", 10, "committed_at", 2_000_000_003);
        assertThat(column(head().get("checks"), "verdict")).containsExactly("regressed", "no_baseline");
    }

    @Test
    void withoutAncestorsTheBaseIsMainsLastCommitBeforeIt() {
        api.upload(team.project, program(), "commit", "old", "committed_at", 100, "workload", "parse");
        api.upload(team.project, program(), "commit", "later", "committed_at", 300, "workload", "print");
        api.upload(team.project, program(), "commit", "head", "committed_at", 200, "branch", "topic");
        assertThat(column(head().get("missing"), "workload")).containsExactly("parse");
    }

    @Test
    void oneFunctionInSeveralWorkloadsIsOneFindingThatIsAcceptedOnce() {
        land("parse", "print", "load");
        String parse = send("parse", program("f1", 12_000, "f2", 15_000));
        String print = send("print", program("f1", 30_000));
        send("load", program("f3", 5_000));
        JsonNode findings = head().get("findings");
        assertThat(column(findings, "function")).containsExactly("f1", "f2");
        assertThat(findings.at("/0/runs").valueStream().map(JsonNode::asString)).containsExactly(print, parse);
        assertThat(column(head().get("improvements"), "function")).containsExactly("f3");
        assertThat(markdown()).containsOnlyOnce("f1 does").contains("In print; also in parse.");

        String route = project + "/commits/head/acceptances";
        Map<String, String> first = Map.of("finding", findings.at("/0/id").asString(), "reason", "intended");
        assertThat(api.json("POST", route, Map.of()).problem(400)).contains("reason");
        assertThat(api.json("POST", route, first).expect(201).json().get("acceptances"))
                .hasSize(2);
        assertThat(api.json("POST", route, first).problem(409)).contains("no open finding");
        assertThat(column(head().get("findings"), "state")).containsExactly("open", "accepted");
        api.json("POST", route, Map.of("reason", "the rest too")).expect(201);
        assertThat(verdict()).isEqualTo("pass");
    }

    @Test
    void oneEditInSeveralBinariesAndFormatsIsOneFindingButANamesakeInAnotherFileIsNot() {
        String callgrind = "events: Ir\nob=/out/%s\nfl=/src/%s\nfn=add\n20 %d\nfn=rest\n40 900000\n";
        String lcov = "SF:/ci/src/util.c\nFN:19,add\nFN:39,rest\nFNDA:%d,add\nFNDA:900000,rest\nend_of_record\n";
        String base = team.land();
        for (int cost : List.of(100_000, 400_000)) {
            Map<String, String> profiles = Map.of(
                    "a", callgrind.formatted("a", "util.c", cost),
                    "b", callgrind.formatted("b", "util.c", cost),
                    "covered", lcov.formatted(cost),
                    "other", callgrind.formatted("c", "list.c", cost));
            profiles.forEach((workload, profile) -> team.send(
                    cost == 100_000 ? "main" : "topic",
                    cost == 100_000 ? base : "head",
                    profile,
                    "workload",
                    workload));
        }
        JsonNode findings = head().get("findings");
        assertThat(findings.valueStream().map(it -> it.get("runs").size())).containsExactly(3, 1);
        Map<String, String> first = Map.of("finding", findings.at("/0/id").asString(), "reason", "intended");
        assertThat(api.json("POST", project + "/commits/head/acceptances", first)
                        .expect(201)
                        .json()
                        .get("acceptances"))
                .hasSize(3);
        assertThat(column(head().get("findings"), "state")).containsExactly("open", "accepted");
    }

    @Test
    void aPullRequestIsKnownByItsHeadAndItsLatestMergeSpeaksForIt() {
        land("parse");
        team.send(
                "topic",
                "merge1",
                program("f1", 20_000),
                "workload",
                "parse",
                "pull_request",
                7,
                "head_commit",
                "head");
        assertThat(verdict()).isEqualTo("regressed");
        team.send("topic", "merge2", program(), "workload", "parse", "pull_request", 7, "head_commit", "head");
        assertThat(verdict()).isEqualTo("pass");
        assertThat(head().get("pull_request").asInt()).isEqualTo(7);
        assertThat(api.get(project + "/commits/merge1").get("verdict").asString())
                .isEqualTo("regressed");
        assertThat(api.page(project).text())
                .containsOnlyOnce("/commits/head\">head<")
                .doesNotContain("/commits/merge");
    }

    @Test
    void aSecondRequestWithTheSameHeadHasItsOwnVerdictAndCannotClearTheFirst() {
        land("parse");
        send("parse", program("f1", 20_000), "pull_request", 7);
        JsonNode second = api.get(project + "/commits/" + send("parse", program(), "pull_request", 8));
        assertThat(verdict()).isEqualTo("regressed");
        assertThat(head().get("pull_request").asInt()).isEqualTo(7);
        assertThat(second.get("verdict").asString()).isEqualTo("pass");
        assertThat(api.get(project + "/commits/head", "pull_request", 8)).isEqualTo(second);
        assertThat(api.fetch(project + "/commits/head", "pull_request", 9).problem(404))
                .contains("pull request 9");
        assertThat(api.page(second.get("url").asString().substring(api.url().length()))
                        .text())
                .contains("Pull request #8");
    }

    @Test
    void anyCommitHasAnAddressAndAnUnknownOneIsRefused() {
        String run = team.send("main", "v1/2;<b>", program());
        String page = api.get(project + "/commits/" + run).get("url").asString();
        assertThat(page).endsWith("/commits/" + run);
        assertThat(api.page(page.substring(api.url().length())).expect(200).text())
                .contains("v1/2;&lt;b&gt;");
        assertThat(api.fetch(project + "/commits/other").problem(404)).contains("no run of the commit");
        assertThat(api.fetch("/projects/" + new Team(api).history(program()).project + "/commits/" + run)
                        .problem(404))
                .contains("no run of the commit");
        assertThat(api.fetch(project + "/commits/" + run, "format", "pdf").problem(400))
                .contains("markdown");
    }

    @Test
    void longNamesGetShortAddressesAndTheReportFitsAComment() {
        List<String> names = IntStream.range(0, 30)
                .mapToObj(i -> "ns::Table<" + "std::vector<`語`>, ".repeat(700) + i + ">::find")
                .toList();
        team.history(
                program(names.stream().flatMap(name -> Stream.of(name, 1_000)).toArray()));
        String run = team.send(
                "topic",
                "head",
                program(names.stream()
                        .flatMap(name -> Stream.of(name, names.indexOf(name) < 12 ? 9_000 : 1_000))
                        .toArray()));
        assertThat(api.fetch(project + "/commits/head", "format", "markdown").body())
                .hasSizeLessThan(12_000);
        assertThat(api.fetch("/runs/" + run + "/check", "format", "markdown").body())
                .hasSizeLessThan(12_000);

        JsonNode finding = team.check(run).at("/findings/0");
        String address =
                finding.get("function_url").asString().substring(api.url().length());
        assertThat(address).hasSizeLessThan(80);
        String page = api.page(address).expect(200).text();
        assertThat(page).contains("Table&lt;").doesNotContainPattern("href=\"[^\"]{300}");
        assertThat(api.page("/runs/" + run + "/check").text()).doesNotContainPattern("href=\"[^\"]{300}");
        api.page(
                        "/runs/" + run + "/function",
                        "function",
                        finding.get("function_key").asString())
                .expect(200);
        api.page("/runs/" + run + "/function", "function", "~0123456789abcdef").expect(404);
    }

    @Test
    void theBadgeShowsMainsLastCommit() {
        api.json("PUT", project, Map.of()).expect(201);
        assertThat(api.fetch(project + "/badge.svg").expect(200).text()).contains("Tripcount: no commits");
        team.commit("main", program(), "committed_at", 200);
        team.commit("main", program("f1", 20_000), "committed_at", 100);
        team.send("main", "fork", program(), "pull_request", 3);
        Api elsewhere = api.with("Sec-Fetch-Site", "cross-site").with("Sec-Fetch-Dest", "image");
        Api.Answer badge = elsewhere.fetch(project + "/badge.svg").expect(200);
        assertThat(badge.text()).contains("Tripcount: regressed");
        assertThat(badge.header("Content-Type")).startsWith("image/svg+xml");
        assertThat(badge.header("Cross-Origin-Resource-Policy")).isEqualTo("same-origin");
        elsewhere.fetch(project).problem(403);

        api.json("PUT", project, Map.of("public_badge", true)).expect(200);
        assertThat(elsewhere.fetch(project + "/badge.svg").header("Cross-Origin-Resource-Policy"))
                .isEqualTo("cross-origin");
    }
}

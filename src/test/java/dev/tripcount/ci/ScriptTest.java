package dev.tripcount.ci;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Programs;
import dev.tripcount.support.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The script's options and exit statuses, and how it treats the server. */
class ScriptTest extends JobFixture {
    @Test
    void itExitsZeroOnAPassOneOnARegressionAndTwoOnAFailure() {
        assertThat(checkingOut("heads/main").upload().succeeded()).contains("no baseline");
        String fix = origin.commit("heads/fix/a&b=c", main);
        Job job = checkingOut("heads/fix/a&b=c").profiling(SLOWED);
        Programs.Result regressed =
                job.upload("--junit", "report.xml", "--json=report.json", "--markdown", "report.md");
        assertThat(regressed.exit()).isEqualTo(1);
        assertThat(regressed.output()).contains("f1 does 2 times the work");
        assertThat(job.folder.resolve("report.xml")).content(UTF_8).contains("<failure");
        assertThat(job.folder.resolve("report.json")).content(UTF_8).contains("\"regressed\"");
        assertThat(job.folder.resolve("report.md")).content(UTF_8).contains("f1 does 2 times the work");
        assertThat(job.labels()).isEqualTo(labels("fix/a&b=c", fix));

        job.upload("--warn-only").succeeded();
        assertThat(job.runs()).isEqualTo(2);
        assertThat(job.upload("--shard", "1/2").succeeded()).contains("incomplete");
        assertThat(job.profiling("not a profile!").refused()).contains("recognised");
        assertThat(job.refused("--colour", "red")).contains("unknown option");
    }

    @ParameterizedTest
    @CsvSource({"--wait, soon", "--wait, ''", "--pull-request, #7", "--pull-request, 0", "--head-commit, --all"})
    void aBadValueIsRefused(String option, String value) {
        assertThat(withoutCheckout().refused(option, value)).contains("tripcount: " + option);
    }

    @Test
    void inCiItSendsTheSourcesOfTheCommitAndNotOfTheWorkTree() throws IOException {
        for (String file : List.of("src/a.c", "other dir/b.c")) {
            Files.createDirectories(origin.folder.resolve(file).getParent());
            Files.writeString(origin.folder.resolve(file), "as\ncommitted");
        }
        Repository.git(origin.folder, "add", ".");
        Repository.git(origin.folder, "commit", "-m", "sources");
        Files.writeString(origin.folder.resolve("src/a.c"), "edited\nsince");
        Job job = in(origin.folder.resolve("src"))
                .with("GIT_CEILING_DIRECTORIES", "", "CI", "true")
                .profiling(Sources.profileOf("/ci/src/a.c", "/ci/other dir/b.c"));

        job.upload("--sources").succeeded();
        String run = "/runs/"
                + api.get("/projects/" + team.project + "/runs")
                        .at("/items/0/id")
                        .asString();
        assertThat(Api.column(api.get(run + "/files"), "path")).containsExactly("other dir/b.c", "src/a.c");
        assertThat(Api.column(api.get(run + "/lines", "path", "src/a.c"), "text"))
                .containsExactly("as", "committed");

        job.upload("--sources-in", "other dir").succeeded();
        assertThat(Api.column(api.get(run + "/files"), "path")).containsExactly("other dir/b.c", "");
        assertThat(job.refused("--sources-in", "missing")).contains("could not make an archive");
        assertThat(withoutCheckout().refused("--sources")).contains("git checkout");
    }

    @Test
    void aPullRequestCanBeGivenByHand() {
        acceptSeventh();
        Job job = withoutCheckout().profiling(SLOWED);
        assertThat(job.stored("--commit=q", "--pull-request=8", "--head-commit=h", "--queued-behind=6,7"))
                .isEqualTo("pull/8 q 8 h");
        assertThat(job.upload("--commit=r", "--pull-request=9").exit()).isEqualTo(1);
    }

    @Test
    void itRetriesAServerThatIsBusyAndThenGivesUp() throws IOException {
        try (StandIn busy = new StandIn(503, "")) {
            assertThat(withoutCheckout().refused("--url", busy.url(), "--retries=2"))
                    .contains("503");
            assertThat(busy.authorizations).hasSize(3).containsOnly("Bearer " + Job.TOKEN);
        }
    }

    @Test
    void itRetriesAServerThatIsGone() throws IOException {
        StandIn gone = new StandIn(503, "");
        gone.close();
        assertThat(sleeps(gone, "--retries=3")).containsExactly(1, 4, 9);
    }

    @Test
    void itWaitsForAsLongAsTheServerAsks() throws IOException {
        String date = DateTimeFormatter.RFC_1123_DATE_TIME.format(
                ZonedDateTime.now(ZoneOffset.UTC).plusDays(1));
        try (StandIn seconds = new StandIn(429, "", "Retry-After", "3");
                StandIn until = new StandIn(503, "", "Retry-After", date);
                StandIn tooLong = new StandIn(503, "", "Retry-After", "86400")) {
            Instant earliest = Instant.now().plusSeconds(3);
            withoutCheckout().refused("--url", seconds.url(), "--retries=1");
            assertThat(Instant.now()).isAfter(earliest);
            assertThat(seconds.authorizations).hasSize(2);
            for (StandIn server : List.of(until, tooLong)) {
                assertThat(withoutCheckout().refused("--url", server.url(), "--retries=2"))
                        .contains("503");
                assertThat(server.authorizations).as("a day is too long").hasSize(1);
            }
        }
    }

    private List<Integer> sleeps(StandIn server, String retries) {
        return withoutCheckout()
                .replacing("sleep", "echo slept $1")
                .refused("--url", server.url(), retries)
                .lines()
                .filter(line -> line.startsWith("slept "))
                .map(line -> Integer.valueOf(line.substring("slept ".length())))
                .toList();
    }

    @Test
    void aRedirectOrASignInPageIsAFailure() throws IOException {
        Job job = checkingOut("heads/main");
        try (StandIn redirect = new StandIn(302, "", "Location", "/login");
                StandIn page = new StandIn(200, StandIn.SIGN_IN_PAGE)) {
            assertThat(job.refused("--url", redirect.url())).contains("redirects to /login");
            assertThat(job.refused("--url", page.url())).contains("sign-in page");
            Programs.Result gate = job.script("--url", page.url(), "--wait=60");
            assertThat(gate.exit()).isEqualTo(2);
            assertThat(gate.output()).contains("no verdict");
        }
    }
}

package dev.tripcount.source.lines;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions.IsInViewportOptions;
import com.microsoft.playwright.options.FilePayload;
import dev.tripcount.support.Api;
import dev.tripcount.support.Browser;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Sources;
import dev.tripcount.support.TestServer;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SourceBrowserTest {
    private static final Api API = TestServer.shared().api();
    private static Browser browser;

    private final String project = Api.fresh();

    @BeforeAll
    static void start() {
        browser = new Browser(API);
    }

    @AfterAll
    static void stop() {
        browser.close();
    }

    private String sample(String name, String profile, Object... query) {
        String run = API.upload(project, Sources.sample(profile), query);
        Sources.send(API, run, Sources.sample(name + "-sources.tar.gz")).expect(201);
        return run;
    }

    @Test
    void aFailingCommitIsTwoClicksFromTheChangedLine() {
        sample("highlight-before", "highlight-before.callgrind.gz", "commit", "base");
        sample(
                "highlight-after",
                "highlight-after.callgrind.gz",
                "commit",
                "slow",
                "ancestors",
                "base",
                "pull_request",
                1);
        Page page = browser.open("/projects/" + project);
        page.locator("a[href$='/commits/slow']").first().click();
        assertThat(page.locator(".diff .removed")).containsText("while (*markup)");
        assertThat(page.locator(".diff .added")).containsText("6,944,000");
        browser.assertUsable();

        browser.click("Open the line");
        assertThat(page.locator(":target")).containsText("i < strlen(markup)");
        assertThat(page.locator(":target")).isInViewport();
        assertThat(page.locator(":target .hljs-keyword")).hasText("for");
        assertThat(page.locator(".file-tree .number").first()).isInViewport(new IsInViewportOptions().setRatio(1));
        browser.assertUsable();
    }

    @Test
    void aStrangersLinkToALineLeadsToItsFigures() {
        Api stranger = TestServer.withSignIn().api();
        Api admin = stranger.basic("admin", TestServer.PASSWORD);
        String project = Api.fresh();
        String run = admin.upload(project, "events: Ir\nfl=/ci/src/a.c\nfn=f\n2 12345\n");
        Sources.send(admin, run, Sources.tar("src/a.c", "one\nsecret\n")).expect(201);
        admin.json("PUT", "/projects/" + project, Map.of("visibility", "public"))
                .expect(200);

        Assertions.assertThat(stranger.page("/runs/" + run + "/source", "path", "src/a.c")
                        .text())
                .contains("12,345")
                .doesNotContain("secret");
    }

    @Test
    void loopsBranchesAndTargetsAreOnTheirLinesAndTheirTablesLeadThere() {
        String run = sample("shapes", "shapes-agent.json.gz");
        Page page = browser.open("/runs/" + run + "/branches");
        browser.click("if at Shapes.java:42");
        assertThat(page.locator(":target .branch")).hasText("taken 99.9%");
        assertThat(page.locator(":target .call")).containsText("Shapes$Circle 66.7%");
        assertThat(page.locator("#L41 .loop rect")).hasCount(11);
        browser.assertUsable();

        browser.open("/runs/" + run + "/function?function="
                + URLEncoder.encode("Shapes.cast(java.util.List,double)", UTF_8));
        page.locator("a.button").getByText("Source").click();
        assertThat(page.locator(":target")).containsText("int steps = 0;");
    }

    @Test
    void aDroppedArchiveShowsItsTextAsTextAndHotLinesAreOneKeyApart() {
        String name = "<img src=x onerror=alert(1)>.js";
        String run = API.upload(
                project, "events: Ir\nfl=/ci/shop/" + name + "\nfn=<b>f\n100 900\n300 1\n500 700\n", "commit", "a&b");
        API.json("PUT", "/projects/" + project, Map.of("repository_url", "https://forge.example/acme/shop.git"))
                .expect(200);
        Page page = browser.open("/runs/" + run + "/source");
        assertThat(page.getByText("repository ↗").first())
                .hasAttribute(
                        "href",
                        "https://forge.example/acme/shop/blob/a%26b/%3Cimg%20src=x%20onerror=alert(1)%3E.js#L100");
        browser.assertUsable();

        page.setInputFiles("[type=file]", new FilePayload("notes.txt", "text/plain", "no archive".getBytes(UTF_8)));
        assertThat(page.locator("[data-status]")).containsText("not a zip or tar");
        assertThat(browser.takeErrors()).hasSize(1);
        String line = "/* </code><script>alert(1)</script> &amp; */";
        page.setInputFiles(
                "[type=file]",
                new FilePayload("sources.zip", "application/zip", Sources.zip(name, "\n" + (line + "\n").repeat(599))));
        assertThat(page.locator("main")).containsText("1 file");

        browser.click(name);
        assertThat(page.locator("#L100 .hljs-comment")).hasText(line);
        assertThat(page.locator("#L1 code")).isEmpty();
        assertThat(page.locator("#L200")).isHidden();
        for (String step : List.of("j L100", "j L500", "k L100", "k L500")) {
            page.keyboard().press(step.substring(0, 1));
            assertThat(page.locator(":target")).hasId(step.substring(2));
            assertThat(page.locator(":target")).isInViewport();
        }
        page.evaluate("location.hash = 'L200'");
        assertThat(page.locator("#L200")).isInViewport();
        browser.click("Unfold all");
        assertThat(page.locator("#L600")).isVisible();
    }

    @Test
    void aLineFarIntoALongFileHasAnAddressToo() {
        String run = API.upload(project, "events: Ir\nfl=all.c\nfn=f\n45000 9\n");
        Sources.send(
                        API,
                        run,
                        Sources.tar(
                                "all.c",
                                IntStream.rangeClosed(1, 45_100)
                                        .mapToObj(i -> "f" + i + "();\n")
                                        .collect(Collectors.joining())))
                .expect(201);
        Page page = browser.open("/runs/" + run + "/source");
        browser.click("all.c:45000");
        assertThat(page.locator(":target")).containsText("f45000();");
    }

    @Test
    void theMetricStaysAsOneGoesFromAFlameFrameToItsLine() {
        Page page = browser.open(
                "/runs/" + API.upload(project, Fixtures.bytes("pprof/json-heap.pb.gz"), "metric", "alloc_objects"));
        browser.click("allocated bytes");
        assertThat(page.locator("main")).containsText(Pattern.compile("Out of [\\d.,]+ [MG]iB"));
        browser.assertUsable();
        browser.click("Explore");
        page.locator("[role=tree]").press("ArrowDown");
        page.keyboard().press("s");
        page.waitForURL(url -> url.contains("/source") && url.contains("#L"));
        assertThat(page.locator(".metrics [aria-current]")).hasText("allocated bytes");
        assertThat(page.locator(".source")).containsText("iB");
        browser.assertUsable();
    }
}

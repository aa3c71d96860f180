package dev.tripcount.explore.flame;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.FilePayload;
import dev.tripcount.support.Api;
import dev.tripcount.support.Browser;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Sources;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ExplorerBrowserTest {
    private static final String STACKS =
            "main;parse;lex 500\nmain;parse 100\nmain;print;<i>format;lex 200\nmain;print;runtime.write 200\n";

    private static final Api API = TestServer.shared().api();
    private static Browser browser;

    private final String project = Api.fresh();

    @BeforeAll
    static void start() {
        browser = Flames.watching(new Browser(API));
    }

    @AfterAll
    static void stop() {
        browser.close();
    }

    private static void assertRows(Page page, String... names) {
        PlaywrightAssertions.assertThat(page.locator("[data-tree] [data-open]")).hasText(names);
    }

    private static void press(Page page, String... keys) {
        Stream.of(keys).forEach(page.keyboard()::press);
    }

    @Test
    void theCallTreeOpensAlongTheHeaviestPathAndWorksByKeyboardAndBack() {
        Page page = browser.open("/runs/" + API.upload(project, STACKS) + "/tree");
        assertRows(page, "main", "parse", "lex", "print");
        browser.assertUsable();

        page.locator("[data-tree] tbody tr").first().focus();
        press(page, "End", "ArrowRight");
        assertRows(page, "main", "parse", "lex", "print", "<i>format", "runtime.write");
        press(page, "ArrowUp", "ArrowLeft", "ArrowLeft");
        assertRows(page, "main", "parse", "print", "<i>format", "runtime.write");
        page.reload();
        assertRows(page, "main", "parse", "print", "<i>format", "runtime.write");
        page.goBack();
        assertRows(page, "main", "parse", "lex", "print", "<i>format", "runtime.write");

        browser.click("Bottom-up");
        assertRows(page, "lex", "parse", "main", "<i>format", "runtime.write", "parse");
        assertThat(page.locator("[data-tree] tbody tr").first().innerText()).contains("70%", "700");
    }

    @Test
    void theSandwichShowsAllAboveAndBelowAndFiltersFollowFromViewToView() {
        Page page = browser.open("/runs/" + API.upload(project, STACKS) + "/sandwich?function=lex");
        Flames.assertLabels(page, "#frames-up", "lex", "parse", "<i>format", "main", "print", "main");
        Flames.assertLabels(page, "#frames-zoom", "lex");
        browser.assertUsable();

        page.check("#filter-fold");
        page.waitForURL(url -> url.contains("fold=library"));
        page.fill("#filter-hide", "parse");
        press(page, "Enter");
        page.waitForURL(url -> url.contains("hide=parse"));
        browser.click("Call tree");
        assertRows(page, "main", "lex", "print");
        assertThat(page.locator("[data-tree] tbody tr").last().innerText()).matches("(?s).*400\\s+200.*");
    }

    @Test
    void aPickedFunctionOutlivesAChangeOfMetricAndAPickedGroupGoesWithItsGrouping() {
        String run = API.upload(project, Fixtures.bytes("pprof/json-heap.pb.gz"));
        Page page = browser.open("/runs/" + run + "/sandwich?page=1");
        page.locator("#list tbody a").last().click();
        page.waitForURL(url -> url.contains("function="));
        String picked = page.innerText("h2.symbol");
        browser.click("allocated objects");
        page.waitForURL(url -> url.contains("metric="));
        assertThat(page.innerText("h2.symbol")).isEqualTo(picked);

        browser.open("/runs/" + run + "/sandwich?group=package&function=encoding/json")
                .selectOption("#filter-group", "");
        PlaywrightAssertions.assertThat(page.locator("#list thead")).containsText("Function");
    }

    @Test
    void aHeavyPathOpensToItsWholeStack() {
        Page page = browser.open(
                "/runs/" + API.upload(project, "first;a;b;c;d;e;f;g 5\nsecond;a;b;c;d;e;f;g 3\n") + "/paths?q=second");

        browser.click("2 more");
        assertThat(page.locator("#list tbody").innerText()).contains("second").doesNotContain("first");
    }

    @Test
    void aRunWithCallsAloneHasAGraph() throws IOException {
        Page page = browser.open("/runs/" + API.upload(project, Sources.sample("lua.callgrind.gz")) + "/paths");
        assertThat(page.locator("[data-graph] .arrow").count()).isGreaterThan(20);
        browser.assertUsable();

        page.locator("[data-graph] a[aria-label^=sort_comp]").click();
        PlaywrightAssertions.assertThat(page.locator("[data-graph] .middle")).containsText("sort_comp");
        PlaywrightAssertions.assertThat(
                        page.locator("[data-graph] .calls").getByText("442,510").first())
                .isVisible();

        page.selectOption("#filter-group", "file");
        PlaywrightAssertions.assertThat(page.locator("[data-graph] a[aria-label*='lvm.c']"))
                .isVisible();
        page.locator(".tabs a[href*=functions]").click();
        page.locator("#list").getByText("/src/lua/lvm.c").click();
        PlaywrightAssertions.assertThat(page.locator("[data-graph] .middle")).containsText("lvm.c");
    }

    @Test
    void anArchivesProfilesAreKeptApartUnlessTheBoxIsTicked() {
        FilePayload zip = new FilePayload(
                "both.zip",
                "application/zip",
                Sources.zip("a.folded", STACKS, "b.folded", "main;other 7\n", "README", "Hello."));
        Page page = browser.open("/upload?project=" + project);

        page.setInputFiles("[type=file]", zip);
        PlaywrightAssertions.assertThat(page.locator("[data-uploads] dl")).hasCount(2);
        page.check("[name=together]");
        page.setInputFiles("[type=file]", zip);

        PlaywrightAssertions.assertThat(page.locator("[data-uploads] dl").first())
                .containsText("a.folded, b.folded");
        assertThat(Api.column(API.get("/projects/" + project + "/runs"), "total_weight"))
                .containsExactlyInAnyOrder("1000", "7", "1007");
        assertThat(API.post(
                                project,
                                Sources.zip("a.folded", STACKS, "b.json", "{\"functions\": 1}"),
                                "archives",
                                "apart")
                        .problem(422))
                .contains("b.json", "Stored before it: 1 profile");
    }

    @Test
    void receiptsAreStillThereAfterBack() {
        Page page = browser.open("/upload?project=" + project);
        page.setInputFiles("[type=file]", new FilePayload[] {
            new FilePayload("good", "text/plain", STACKS.getBytes(UTF_8)),
            new FilePayload("bad", "text/plain", "{".getBytes(UTF_8))
        });
        PlaywrightAssertions.assertThat(page.locator("[data-uploads] .notice.bad"))
                .isVisible();
        assertThat(browser.takeErrors()).hasSize(1);

        page.locator("[data-uploads] a:visible").first().click();
        page.waitForURL(url -> url.contains("/runs/"));
        page.goBack();
        PlaywrightAssertions.assertThat(page.locator("[data-uploads] h2")).hasText(new String[] {"bad", "good"});
        PlaywrightAssertions.assertThat(page.locator("[data-uploads]")).containsText("4 stacks");
    }
}

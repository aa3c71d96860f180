package dev.tripcount.explore.flame;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.tripcount.support.Api;
import dev.tripcount.support.Browser;
import dev.tripcount.support.TestServer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FlameBrowserTest {
    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();

    private static List<?> frames(Page page) {
        return (List<?>)
                page.evaluate(
                        "[...document.querySelectorAll('[data-flame] a')].map(a => `${a.ariaLabel.split(':')[0]} ${a.firstChild.getAttribute('width')}`)");
    }

    @Test
    void theGraphZoomsSearchesAndTurnsOverByKeyboard() {
        String run = api.upload(project, "main;parse;<i>lex 600\nmain;parse 150\nmain;print;<i>lex 249\nmain;tiny 1\n");
        try (Browser browser = new Browser(api)) {
            Page page = browser.open("/runs/" + run + "/paths");
            assertThat(frames(page))
                    .hasToString("[all 100.0%, main 100.0%, parse 75.0%, print 24.9%, <i>lex 60.0%, <i>lex 24.9%]");
            browser.assertUsable();
            page.locator("[data-flame] a").first().focus();
            Stream.of("ArrowDown", "ArrowDown", "ArrowRight", "ArrowLeft").forEach(page.keyboard()::press);
            assertThat(page.locator("[data-flame-readout]").innerText())
                    .isEqualTo("parse: 750 samples, 75% of the run");
            page.keyboard().press("Enter");
            page.waitForURL(url -> url.contains("zoom="));
            assertThat(frames(page)).hasToString("[parse 100.0%, <i>lex 80.0%]");

            browser.open("/runs/" + run + "/paths?view=callers&find=LEX");
            assertThat(frames(page).subList(1, 4)).hasToString("[<i>lex 84.9%, parse 15.0%, parse 60.0%]");
            assertThat(browser.text()).contains("matches 84.9%");
            assertThat(Api.column(api.get("/runs/" + run + "/callers", "function", "<i>lex"), "total_cost"))
                    .containsExactly("600", "249");

            String head = api.upload(project, "main;parse;<i>lex 1000\n");
            browser.open("/compare?base=" + run + "&head=" + head);
            assertThat(page.locator("[data-flame] a.gone").first().getAttribute("aria-label"))
                    .startsWith("print: 249 → 0");
            browser.assertUsable();
        }
    }

    @Test
    void aStackOfAHundredThousandFramesOverflowsNothing() {
        String run = api.upload(project, "main;" + "even;odd;".repeat(50_000) + "leaf 3\n");
        assertThat(Api.column(api.get("/runs/" + run + "/functions"), "total_cost"))
                .containsOnly("3");
        assertThat(api.get("/runs/" + run + "/paths").at("/items/0/depth").asInt())
                .isEqualTo(100_002);
        Stream.of("pprof", "collapsed")
                .forEach(format -> api.upload(
                        project,
                        api.fetch("/runs/" + run + "/export", "format", format).body(),
                        "commit",
                        "c"));
        try (Browser browser = new Browser(api)) {
            for (String page : List.of("/paths?view=callers", "/paths?zoom=0.99990.99991", "/paths")) {
                assertThat(frames(browser.open("/runs/" + run + page))).hasSizeBetween(10, 60);
            }
        }
    }
}

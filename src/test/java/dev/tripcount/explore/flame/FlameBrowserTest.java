package dev.tripcount.explore.flame;

import static dev.tripcount.explore.flame.Flames.assertLabels;
import static dev.tripcount.explore.flame.Flames.assertReads;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.tripcount.support.Api;
import dev.tripcount.support.Browser;
import dev.tripcount.support.TestServer;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class FlameBrowserTest {
    private static final String GRAPH = "#frames-zoom";
    private static final String STACKS = "main;parse;<i>lex 600\nmain;parse 150\nmain;print;<i>lex 249\nmain;tiny 1\n";

    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();

    private Browser browser() {
        return Flames.watching(new Browser(api));
    }

    @Test
    void theGraphZoomsSearchesAndTurnsOverByKeyboard() {
        String run = api.upload(project, STACKS);
        try (Browser browser = browser()) {
            Page page = browser.open("/runs/" + run + "/paths");
            assertLabels(page, GRAPH, "all", "main", "parse", "print", "<i>lex", "<i>lex");
            browser.assertUsable();
            page.evaluate("window.loadedOnce = true");

            page.locator("[role=tree]").focus();
            assertReads(page, "ArrowDown ArrowDown ArrowRight ArrowLeft", "parse: 750 samples, 75% of the run");
            page.keyboard().press("Enter");
            page.waitForURL(url -> url.contains("zoom="));
            assertLabels(page, GRAPH, "parse", "<i>lex");
            page.fill("#find", "LEX");
            PlaywrightAssertions.assertThat(page.locator(GRAPH)).containsText("matches 84.9% of the run");
            browser.assertUsable();

            page.goBack();
            assertLabels(page, GRAPH, "all", "main", "parse", "print", "<i>lex", "<i>lex");
            page.click("#to-callers");
            assertLabels(page, GRAPH, "all", "<i>lex", "parse", "parse", "print", "main", "main", "main");
            assertThat(page.evaluate("window.loadedOnce")).isEqualTo(true);
            assertThat(Api.column(api.get("/runs/" + run + "/callers", "function", "<i>lex"), "total_cost"))
                    .containsExactly("600", "249");

            String head = api.upload(project, "main;parse;<i>lex 1000\n");
            browser.open("/compare?base=" + run + "&head=" + head)
                    .locator("[role=tree]")
                    .focus();
            assertReads(page, "ArrowDown ArrowDown ArrowRight", "print: 249 → 0 samples, −100%");
            browser.assertUsable();
        }
    }

    @Test
    void thePointerGetsATooltipAndZoomsAndPans() {
        try (Browser browser = browser()) {
            Page page = browser.open("/runs/" + api.upload(project, STACKS) + "/paths");
            Flames.pointAt(page, 0.9, 2);
            assertThat(page.innerText(".tooltip")).contains("print", "249 samples, 24.9% of the run");

            page.keyboard().down("Control");
            IntStream.range(0, 5).forEach(i -> page.mouse().wheel(0, -50));
            page.keyboard().up("Control");
            assertLabels(page, GRAPH, "all", "main", "print", "<i>lex");

            page.mouse().down();
            page.mouse().move(9_000, 400, new Mouse.MoveOptions().setSteps(4));
            page.mouse().up();
            assertLabels(page, GRAPH, "all", "main", "parse", "<i>lex");

            page.locator(".minimap")
                    .click(new Locator.ClickOptions()
                            .setPosition(page.locator(".minimap").boundingBox().width * 0.88, 9));
            assertLabels(page, GRAPH, "all", "main", "print", "<i>lex");
            Flames.pointAt(page, 0.5, 2);
            page.mouse().down();
            page.mouse().up();
            assertLabels(page, GRAPH, "print", "<i>lex");
        }
    }

    @Test
    void theKeyboardReachesFramesThatAreTooNarrowToDraw() {
        String narrow = IntStream.range(0, 60)
                .mapToObj(i -> "main;site%02d;lex 1\n".formatted(i))
                .collect(Collectors.joining());
        try (Browser browser = browser()) {
            Page page = browser.open("/runs/" + api.upload(project, narrow + "main;idle 9940\n") + "/paths?find=lex");
            assertThat(browser.text()).contains("matches 0.6% of the run");

            page.locator("[role=tree]").focus();
            assertReads(page, "ArrowDown ArrowDown ArrowRight", "60 more frames; 0.6% of the run matches here");
            assertReads(page, "Enter", "site00: 1 sample, <0.1% of the run");
            assertReads(page, "ArrowRight ".repeat(59).strip(), "site59: 1 sample, <0.1% of the run");
            assertReads(page, "ArrowDown", "lex: 1 sample, <0.1% of the run");
        }
    }

    @Test
    void theKeyboardKeepsItsPlaceDuringASearch() {
        try (Browser browser = browser()) {
            Page page = browser.open("/runs/" + api.upload(project, STACKS) + "/paths");
            page.locator("[role=tree]").focus();
            assertReads(page, "ArrowDown ArrowDown ArrowRight", "print: 249 samples, 24.9% of the run");

            page.fill("#find", "lex");
            PlaywrightAssertions.assertThat(page.locator(GRAPH)).containsText("matches 84.9% of the run");
            page.locator("[role=tree]").focus();
            assertReads(page, "ArrowDown", "<i>lex: 249 samples, 24.9% of the run");
        }
    }

    @Test
    void aLabelKeepsItsClassAndMethodAndAPackageItsColour() {
        String run = api.upload(
                project,
                "com.acme.shop.Cart.total(java.util.List);com.acme.shop.Item.price() 11\ncom.acme.db.Pool.get() 89\n");
        try (Browser browser = browser()) {
            assertLabels(
                    browser.open("/runs/" + run + "/paths"),
                    GRAPH,
                    "all",
                    "Pool.get()",
                    "Cart.total(List)",
                    "Item.price()");
            browser.page().setViewportSize(900, 800);
            assertLabels(browser.page(), GRAPH, "all", "Pool.get()", "Cart.total", "Item.price()");
        }
        List<String> colours = Api.column(
                api.page("/runs/" + run + "/paths", "frames", "zoom").json().get("functions"), "colour");
        assertThat(colours.get(2)).isEqualTo(colours.get(3)).isNotEqualTo(colours.get(1));
    }

    @Test
    void withAFocusSharesAreStillOfTheWholeRun() {
        String frames = "/runs/" + api.upload(project, STACKS) + "/paths";

        assertThat(api.page(frames, "frames", "zoom", "focus", "print")
                        .json()
                        .at("/frames/0/4")
                        .asString())
                .isEqualTo("249 samples, 24.9% of the run");
        assertThat(api.page(frames, "frames", "zoom", "from", 0.7, "to", 0.2)
                        .expect(400)
                        .text())
                .contains("between 0 and 1");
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
        for (String view : List.of("view=callers", "zoom=0.99990.99991", "")) {
            assertThat(api.page("/runs/" + run + "/paths?frames=zoom&" + view)
                            .json()
                            .get("frames")
                            .size())
                    .isBetween(10, 151);
        }
        try (Browser browser = browser()) {
            Page page = browser.open("/runs/" + run + "/paths?zoom=0.99850.99851");
            page.locator("[role=tree]").focus();
            assertReads(
                    page, "ArrowDown ".repeat(150) + "Enter ArrowDown ArrowDown", "leaf: 3 samples, 100% of the run");
        }
    }
}

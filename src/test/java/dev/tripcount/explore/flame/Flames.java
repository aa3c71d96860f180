package dev.tripcount.explore.flame;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.tripcount.support.Browser;
import java.util.List;
import java.util.stream.Stream;

/** Reads a flame graph as its users can: what its canvas is told to draw, and what a screen reader is told. */
public final class Flames {

    /** Notes the labels of each painting. */
    private static final String SPY = """
            const pen = CanvasRenderingContext2D.prototype, {clearRect, fillText} = pen;
            pen.clearRect = function (...all) { this.canvas.labels = []; clearRect.apply(this, all); };
            pen.fillText = function (...all) { this.canvas.labels?.push(all[0]); fillText.apply(this, all); };""";

    private Flames() {}

    public static Browser watching(Browser browser) {
        browser.page().addInitScript(SPY);
        return browser;
    }

    public static void assertLabels(Page page, String graph, String... labels) {
        page.waitForFunction(
                "([graph, labels]) => String(document.querySelector(graph + ' [role=tree] canvas')?.labels) === labels",
                List.of(graph, String.join(",", labels)),
                new Page.WaitForFunctionOptions().setTimeout(10_000));
    }

    static void assertReads(Page page, String keys, String spoken) {
        Stream.of(keys.split(" ", -1)).forEach(page.keyboard()::press);
        PlaywrightAssertions.assertThat(page.locator("[role=tree]:focus [role=treeitem]"))
                .hasText(spoken);
    }

    /** Moves the pointer to a row, at a fraction of the width. */
    public static void pointAt(Page page, double fraction, int row) {
        Locator canvas = page.locator("[role=tree] canvas").first();
        canvas.hover(new Locator.HoverOptions().setPosition(fraction * canvas.boundingBox().width, 19.0 * row + 9));
    }
}

package dev.tripcount.run.page;

import dev.tripcount.run.query.Placed;
import dev.tripcount.web.Links;

final class SiteLinks {
    private SiteLinks() {}

    /** Where a site is best seen: on its function's page, or, if it has none, in its section's list. */
    static String of(String runId, String section, Placed row) {
        return row.functionKey() == null
                ? Links.to("/runs/" + runId + "/" + section, "q", row.location()) + "#list"
                : Links.function(runId, row.functionKey()) + "#" + section;
    }
}

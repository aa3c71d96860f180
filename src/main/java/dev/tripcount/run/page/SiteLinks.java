package dev.tripcount.run.page;

import dev.tripcount.profile.location.Location;
import dev.tripcount.web.Links;

final class SiteLinks {

    private SiteLinks() {}

    /** Where a site is best seen: on its line; failing that on its function's page, or in its section's list. */
    static String of(String runId, String section, Location site) {
        String line = Links.place(runId, site);
        String function = site.functionKey();
        if (line != null) {
            return line;
        }
        return function == null
                ? Links.to("/runs/" + runId + "/" + section, "q", site.position()) + "#list"
                : Links.function(runId, function) + "#" + section;
    }
}

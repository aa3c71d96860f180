package dev.tripcount.explore;

import dev.tripcount.profile.location.Location;
import dev.tripcount.web.Links;

final class SiteLinks {
    private SiteLinks() {}

    /** Where a site is best seen: on its line, or failing that in its own row of its section's list. */
    static String of(String runId, String section, Location site) {
        String line = Links.place(runId, site);
        return line != null ? line : Links.row(runId, section, site.spelling());
    }
}

package dev.tripcount.explore;

import dev.tripcount.profile.Bias;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.query.BranchRow;
import dev.tripcount.run.query.LoopRow;
import dev.tripcount.source.lines.SourceTexts;
import dev.tripcount.web.Chart;
import dev.tripcount.web.Html;
import dev.tripcount.web.TripScale;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the rows of branches and loops show beside their counts. Templates know it as {@code sites}. */
public final class SiteViews {

    private static final int LONGEST_TEXT = 200;

    private final String runId;
    private final Profile profile;
    private final SourceTexts texts;
    private final TripScale trips;

    /** @param loops those on the page, which share a scale */
    public SiteViews(String runId, Profile profile, SourceTexts texts, List<LoopRow> loops) {
        this.runId = runId;
        this.profile = profile;
        this.texts = texts;
        this.trips = TripScale.of(loops.stream().map(this::loop).toList());
    }

    private Loop loop(LoopRow row) {
        return profile.loops().get(Keyed.indexOf(profile.loops(), row.location()));
    }

    public @Nullable String text(Location place) {
        String text = texts.at(place.source());
        return text == null ? null : Words.shortened(text, LONGEST_TEXT);
    }

    public Bias bias(BranchRow row, Location place) {
        Branch branch = profile.branches().get(Keyed.indexOf(profile.branches(), row.location()));
        return Bias.of(profile.measure(), branch, place.file(), texts.at(place.source()));
    }

    public List<TripScale.Tick> ticks() {
        return trips.ticks();
    }

    /** Markup. */
    public String trips(LoopRow row) {
        return trips.draw(loop(row), new Html()).toString();
    }

    /** Null unless the loop recorded one. */
    public @Nullable Chart histogram(LoopRow row, Location place, int number) {
        return row.histogram() == null || row.histogram().isEmpty()
                ? null
                : LoopCharts.histogram("histogram-" + number, runId, place, row);
    }
}

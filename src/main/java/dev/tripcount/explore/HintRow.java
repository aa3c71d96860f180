package dev.tripcount.explore;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.Hints;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.query.RunView;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Show;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A candidate for an optimisation, with its evidence. */
public record HintRow(Kind kind, Location place, double benefit, String evidence) {
    public enum Kind {
        INLINE(Section.FUNCTIONS),
        UNROLL(Section.LOOPS),
        DEVIRTUALIZE(Section.INDIRECT_CALLS);

        private final Section section;

        Kind(Section section) {
            this.section = section;
        }

        public Section section() {
            return section;
        }

        public String rule(Thresholds rules) {
            String benefit = switch (this) {
                case INLINE -> "The benefit is calls × 0.1, up to 100.";
                case UNROLL ->
                    "Where a loop averages under " + Words.number(rules.unrollAverage()) + " trips and never reaches "
                            + Words.count(rules.unrollMax()) + ", the benefit is its average × 10, up to 100.";
                case DEVIRTUALIZE ->
                    "Where one target takes over " + Words.percent(rules.devirtualizeShare())
                            + " of a site's calls, the benefit is that percentage.";
            };
            return benefit + " A candidate's is above " + Words.number(rules.candidateBenefit()) + ".";
        }
    }

    static Listing<HintRow> list(RunView view, Kind kind, ListQuery query) {
        Hints hints = view.hints();
        return switch (kind) {
            case INLINE -> page(hints.inlineCandidates(), query).map(hint -> inline(view, hint));
            case UNROLL ->
                page(hints.unrollCandidates(), query)
                        .map(hint -> new HintRow(
                                kind,
                                view.locations().at(Location.Kind.LOOP, hint.loop()),
                                hint.benefit(),
                                "Averages " + Words.number(hint.avgIterations()) + " trips and never passes "
                                        + Words.count(hint.maxIterations()) + ", over "
                                        + Words.count(hint.totalIterations(), "iteration") + "."));
            case DEVIRTUALIZE ->
                page(hints.devirtualizeCandidates(), query)
                        .map(hint -> new HintRow(
                                kind,
                                view.locations().at(Location.Kind.CALL, hint.callSite()),
                                hint.benefit(),
                                Words.percent(hint.benefit() / 100) + " of " + Words.count(hint.totalCalls(), "call")
                                        + " go to " + Show.name(hint.target()) + "."));
        };
    }

    private static <T> Listing<T> page(@Nullable List<T> hints, ListQuery query) {
        return Listing.of(requireNonNullElse(hints, List.of()), query);
    }

    private static HintRow inline(RunView view, Hints.Inline hint) {
        int index = view.functionIndex(hint.functionKey());
        int sites = view.profile().functions().get(index).callSites().items().size();
        Double share = view.analysis().ranking().share(index);
        return new HintRow(
                Kind.INLINE,
                view.locations().at(hint.functionKey()),
                hint.benefit(),
                "Called " + Words.count(hint.callCount(), "time")
                        + (sites == 0 ? "" : " from " + Words.count(sites, "site"))
                        + (share == null ? "" : "; holds " + Words.percent(share) + " of the weight") + ".");
    }
}

package dev.tripcount.profile;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static dev.tripcount.profile.Counts.known;

import org.jspecify.annotations.Nullable;

/** A profile, judged by one set of thresholds. Functions are addressed by their position in the profile. */
public final class Analysis {
    private final Profile profile;
    private final Thresholds thresholds;
    private final Ranking ranking;
    private final Ranking.HotSet hotSet;
    private final boolean hasCallCounts;
    private volatile @Nullable CallGraph callGraph;

    public Analysis(Profile profile, Thresholds thresholds) {
        this.profile = profile;
        this.thresholds = thresholds;
        this.ranking = new Ranking(profile);
        this.hotSet = ranking.hotSet(thresholds.hotSetShare());
        this.hasCallCounts = profile.functions().isEmpty()
                || profile.functions().stream().anyMatch(function -> known(function.calls()));
    }

    public Profile profile() {
        return profile;
    }

    public Thresholds thresholds() {
        return thresholds;
    }

    public Ranking ranking() {
        return ranking;
    }

    public Ranking.HotSet hotSet() {
        return hotSet;
    }

    public boolean hasCallCounts() {
        return hasCallCounts;
    }

    public boolean inHotSet(int function) {
        return ranking.rank(function) < hotSet.size();
    }

    public @Nullable Boolean hot(int function) {
        if (!hasCallCounts) {
            return inHotSet(function);
        }
        FunctionCounts counts = profile.functions().get(function);
        return thresholds.hotFunction(
                counts.calls(), profile.measure().totalsAreCycles() ? counts.totalCost() : UNKNOWN);
    }

    public boolean listedAsHot(int function) {
        return Boolean.TRUE.equals(hot(function))
                || profile.functions().get(function).calls() >= thresholds.listedCalls();
    }

    /** Worked out when first asked for, since most runs never are. */
    public CallGraph callGraph() {
        CallGraph graph = callGraph;
        if (graph == null) {
            graph = new CallGraph(profile);
            callGraph = graph;
        }
        return graph;
    }
}

package dev.tripcount.source.lines;

import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Site;
import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.location.Locations;
import dev.tripcount.profile.location.Owners;
import dev.tripcount.profile.location.SourceLine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A run's functions, loops, branches and indirect calls that ran, by the file and line that they are on. */
final class SitesByFile {
    /** @param site null for the start of the function */
    record Placed(
            int line, FunctionCounts function, @Nullable Site<?> site) {}

    private final Map<String, List<Placed>> byFile = new HashMap<>();

    SitesByFile(Analysis analysis) {
        Profile profile = analysis.profile();
        Locations locations = new Locations(profile);
        for (FunctionCounts function : profile.functions()) {
            if (function.symbol().file() != null && function.calls() != 0) {
                add(locations.start(function), null);
            }
        }
        for (List<? extends Site<?>> sites : List.of(profile.loops(), profile.branches(), profile.indirectCalls())) {
            int[] owners = Owners.of(profile.functions(), sites);
            for (int i = 0; i < owners.length; i++) {
                if (owners[i] >= 0 && sites.get(i).weight() > 0) {
                    add(locations.of(sites.get(i), profile.functions().get(owners[i])), sites.get(i));
                }
            }
        }
    }

    private void add(Location place, @Nullable Site<?> site) {
        SourceLine source = place.source();
        if (source != null && source.line() > 0) {
            byFile.computeIfAbsent(source.file(), file -> new ArrayList<>())
                    .add(new Placed(source.line(), requireNonNull(place.function()), site));
        }
    }

    /**
     * By line: functions, then loops, branches and calls. A call with one target is the least informative, and comes
     * last.
     */
    Map<Integer, List<Placed>> in(List<String> files) {
        return files.stream()
                .flatMap(file -> byFile.getOrDefault(file, List.of()).stream())
                .sorted(Comparator.comparing(placed -> placed.site() instanceof IndirectCall call
                        && call.targets().items().size() < 2))
                .collect(Collectors.groupingBy(Placed::line));
    }
}

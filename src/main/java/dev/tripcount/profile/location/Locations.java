package dev.tripcount.profile.location;

import dev.tripcount.profile.Block;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Site;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the spellings of one profile's locations. Nothing else takes one apart. */
public record Locations(Profile profile) {

    private static final Pattern LINE_FIRST = Pattern.compile("(\\d{1,9})(?:$|[:./])");

    /** In a function with more sites of a kind, those that share a line are not numbered. */
    private static final int MOST_NUMBERED = 5_000;

    /** A site of a known function. It is quick, and leaves the ordinal out. */
    public Location of(Site<?> site, @Nullable FunctionCounts owner) {
        return locate(owner, kind(site), site.location(), site.line());
    }

    public Location of(Site<?> site) {
        return of(site, profile.owner(site.location()));
    }

    /** One of the places from which a function is called. */
    public Location of(Tally.Item callSite) {
        int index = Keyed.indexOf(profile.indirectCalls(), callSite.key());
        return locate(
                profile.owner(callSite.key()),
                Location.Kind.CALL,
                callSite.key(),
                index < 0 ? 0 : profile.indirectCalls().get(index).line());
    }

    /** The place that has a spelling, or the function that has it as its key. Anything else is a call. */
    public Location at(String spelling) {
        FunctionCounts function = profile.function(spelling);
        if (function != null) {
            return start(function);
        }
        return Stream.of(Location.Kind.LOOP, Location.Kind.BRANCH, Location.Kind.CALL, Location.Kind.BLOCK)
                .filter(kind -> Keyed.indexOf(sites(kind), spelling) >= 0)
                .findFirst()
                .map(kind -> at(kind, spelling))
                .orElseGet(() -> at(Location.Kind.CALL, spelling));
    }

    /** A loop and a branch may have the same spelling. */
    public Location at(Location.Kind kind, String spelling) {
        List<? extends Site<?>> sites = sites(kind);
        int index = Keyed.indexOf(sites, spelling);
        FunctionCounts owner = profile.owner(spelling);
        Location location =
                locate(owner, kind, spelling, index < 0 ? 0 : sites.get(index).line());
        List<? extends Site<?>> near = owner == null ? List.of() : Owners.sitesNear(owner, sites);
        if (index < 0 || location.line() == 0 || near.size() > MOST_NUMBERED) {
            return location;
        }
        List<String> onLine = near.stream()
                .filter(site -> {
                    Location other = of(site, owner);
                    return other.line() == location.line() && Objects.equals(other.source(), location.source());
                })
                .map(site -> site.location())
                .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                .toList();
        return onLine.size() > 1 ? location.withOrdinal(onLine.indexOf(spelling) + 1) : location;
    }

    public Location start(FunctionCounts function) {
        SourceLine start = SourceLine.of(function.symbol(), profile.measure());
        return new Location(
                function,
                Location.Kind.FUNCTION,
                "",
                start,
                start == null ? function.symbol().line() : start.line(),
                0);
    }

    private Location locate(@Nullable FunctionCounts owner, Location.Kind kind, String spelling, int statedLine) {
        if (owner == null) {
            return new Location(null, kind, spelling, null, statedLine, 0);
        }
        String position = spelling.substring(owner.key().length() + 1);
        String file =
                profile.inlinedSites().getOrDefault(spelling, owner.symbol().file());
        int line = statedLine > 0 || file == null ? statedLine : lineIn(position, owner.symbol());
        return new Location(
                owner, kind, position, file == null || line == 0 ? null : new SourceLine(file, line), line, 0);
    }

    /** Formats with files put the line first. A native file may put any number there, such as an offset. */
    private int lineIn(String position, Symbol function) {
        Matcher first = LINE_FIRST.matcher(position);
        int number = first.lookingAt() ? Integer.parseInt(first.group(1)) : 0;
        boolean isLine = !profile.measure().format().equals(Measure.NATIVE)
                || (function.line() > 0 && number >= function.line());
        return isLine ? number : 0;
    }

    private List<? extends Site<?>> sites(Location.Kind kind) {
        return switch (kind) {
            case FUNCTION -> List.of();
            case BRANCH -> profile.branches();
            case LOOP -> profile.loops();
            case BLOCK -> profile.blocks();
            case CALL -> profile.indirectCalls();
        };
    }

    private static Location.Kind kind(Site<?> site) {
        if (site instanceof Branch) {
            return Location.Kind.BRANCH;
        }
        if (site instanceof Loop) {
            return Location.Kind.LOOP;
        }
        return site instanceof Block ? Location.Kind.BLOCK : Location.Kind.CALL;
    }
}

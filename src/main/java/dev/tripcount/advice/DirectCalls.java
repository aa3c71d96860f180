package dev.tripcount.advice;

import dev.tripcount.profile.CallCost;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.location.Owners;
import dev.tripcount.profile.location.SourceLine;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells whether a call site names its callee, without which no compiler can inline it. */
final class DirectCalls {

    private static final Pattern THROUGH_A_POINTER =
            Pattern.compile("(?:->|\\.)\\s*\\w+\\s*\\(|\\(\\s*\\*[^()]*\\)\\s*\\(");

    private final CostModel model;
    private final Map<SourceLine, String> text;
    private final Set<SourceLine> asked = new HashSet<>();

    DirectCalls(CostModel model, Map<SourceLine, String> text) {
        this.model = model;
        this.text = text;
    }

    /** The lines whose text has, or would have, told. */
    Set<SourceLine> asked() {
        return asked;
    }

    /** A call from another binary is never direct. */
    boolean isDirect(Tally.Item site, FunctionCounts callee) {
        FunctionCounts caller = model.profile.owner(site.key());
        if (caller == null) {
            return callee.symbol().object() == null;
        }
        return Objects.equals(caller.symbol().object(), callee.symbol().object())
                && !choosesAmongTargets(site, caller, callee)
                && (!Platform.isCallgrinds(model.profile.measure()) || namesItsCallee(site, callee));
    }

    private boolean choosesAmongTargets(Tally.Item site, FunctionCounts caller, FunctionCounts callee) {
        // HotSpot inlines up to two receivers. In an interpreter, the one target can be written out by hand.
        int mostTargets = model.platform == Platform.HOTSPOT ? 2 : model.platform == Platform.INTERPRETER ? 1 : 0;
        return Owners.sitesNear(caller, model.profile.indirectCalls()).stream()
                .filter(indirect -> indirect.targets().items().size() > mostTargets)
                .anyMatch(indirect -> (indirect.location().startsWith(site.key() + ":")
                                || model.callSiteKeys(indirect).contains(site.key()))
                        && (model.platform == Platform.HOTSPOT
                                || Keyed.indexOf(indirect.targets().items(), callee.key()) >= 0));
    }

    /** Callgrind misses some indirect calls, so a direct one needs proof: its line's text, or its instruction's size. */
    private boolean namesItsCallee(Tally.Item site, FunctionCounts callee) {
        SourceLine place = model.locations.of(site).source();
        String line = "";
        if (place != null) {
            asked.add(place);
            line = text.getOrDefault(place, "");
        }
        // Without its parameters, or what a compiler adds to the name of a copy, such as .part.0.
        String scoped = callee.name().replaceFirst("[(<.\\[].*", "");
        String name = scoped.substring(scoped.lastIndexOf(':') + 1);
        if (name.isEmpty() || !line.contains(name)) {
            return hasDirectSize(site, callee)
                    && !THROUGH_A_POINTER.matcher(line).find();
        }
        // A method that is called on an object may be virtual.
        String before = name.equals(scoped) ? "(?<![\\w.>])" : "::";
        return hasDirectSize(site, callee)
                || Pattern.compile(before + Pattern.quote(name) + "\\s*[(<]")
                        .matcher(line)
                        .find();
    }

    private boolean hasDirectSize(Tally.Item site, FunctionCounts callee) {
        return model.profile.directCalls().contains(CallCost.key(site.key(), callee.key()));
    }
}

package dev.tripcount.advice.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.advice.Advice;
import dev.tripcount.advice.Advisor;
import dev.tripcount.production.ProductionShares;
import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.query.RunView;
import dev.tripcount.web.Links;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.util.DigestUtils;

/**
 * One item of a run's advice, with a stable id.
 *
 * @param id the same in each run that gets this advice
 */
public record AdviceItem(
        String id, Advice advice, double saving, @Nullable Double productionShare) {
    private static final int ID_DIGITS = 16;

    /** @param saving an estimate, as a share of the run */
    record AdviceRow(
            String id,
            Advice.Kind kind,
            String function,
            String functionKey,
            String location,
            @Nullable String file,
            @Nullable Integer line,
            double saving,
            @Nullable Double productionShare,
            String reason,
            String action,
            List<Advice.Bar> evidence) {}

    static AdviceItem of(Advice advice, Advisor advisor, RunView view, ProductionShares production) {
        String identity = advice.kind() + "\n" + view.key(advice.function()) + "\n" + advice.anchor();
        return new AdviceItem(
                DigestUtils.md5DigestAsHex(identity.getBytes(UTF_8)).substring(0, ID_DIGITS),
                advice,
                advisor.saving(advice),
                production
                        .of(advice.function().name(), advice.function().symbol().file())
                        .map(ProductionShares.Share::total)
                        .orElse(null));
    }

    AdviceRow row() {
        Location place = advice.place();
        return new AdviceRow(
                id,
                advice.kind(),
                advice.function().name(),
                advice.function().key(),
                advice.place().spelling(),
                place.file(),
                place.lineOrNull(),
                saving,
                productionShare,
                advice.reason(),
                advice.action(),
                advice.evidence());
    }

    /** A link to the item's row in the run's lists. */
    public String evidenceLink(String runId) {
        String list = switch (advice.kind()) {
            case INLINE -> "functions";
            case UNROLL -> "loops";
            case DEVIRTUALIZE -> "indirect-calls";
            case BRANCH -> "branches";
        };
        return Links.row(runId, list, advice.place().spelling());
    }

    /** Rounded, since the saving is only an estimate. */
    public String roundedSaving() {
        return Words.percent(saving < 0.1 ? saving : Math.min(0.99, Math.rint(saving * 100) / 100));
    }
}

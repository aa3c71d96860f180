package dev.tripcount.notify.forge;

import dev.tripcount.notify.delivery.Delivery;
import dev.tripcount.notify.delivery.DeliveryLog;
import dev.tripcount.notify.outbound.Outbound;
import dev.tripcount.notify.outbound.SendFailure;
import io.swagger.v3.oas.annotations.media.Schema;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Describes and tests a forge for users, without ever exposing its token. */
@Service
record ForgeReports(DeliveryLog log, Outbound outbound) {
    /** @param lastError null unless a message is stuck or has failed */
    @Schema(name = "Forge")
    public record ForgeJson(
            Forge.Kind kind,
            String apiUrl,
            String repository,
            @Nullable String lastError,
            @Nullable Instant lastErrorAt) {}

    public record ForgeTest(boolean ok, String detail) implements Serializable {}

    ForgeJson describe(Forge forge) {
        Optional<Delivery> failure = log.lastFailure(forge.project(), forge.id());
        return new ForgeJson(
                forge.kind(),
                forge.apiUrl(),
                forge.repository(),
                failure.map(Delivery::error).orElse(null),
                failure.map(Delivery::attemptedAt).orElse(null));
    }

    List<Delivery> deliveries(Forge forge, int most) {
        return log.recent(forge.project(), forge.id(), most);
    }

    ForgeTest test(Forge forge) {
        try {
            new RemoteRepository(forge, outbound).test();
            return new ForgeTest(
                    true,
                    "The token can read " + forge.repository()
                            + ", and was not refused a status. Whether it may comment shows with the first pull request.");
        } catch (SendFailure failure) {
            return new ForgeTest(false, String.valueOf(failure.getMessage()));
        }
    }
}

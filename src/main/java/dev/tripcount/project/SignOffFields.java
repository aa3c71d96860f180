package dev.tripcount.project;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.text.Words;
import dev.tripcount.web.Inputs;
import dev.tripcount.web.Problem;
import org.jspecify.annotations.Nullable;

/** What acceptances, mutes and dismissals record: who, and why. */
public final class SignOffFields {
    private SignOffFields() {}

    public static String reason(@Nullable String given) {
        String reason = Inputs.text("reason", given);
        if (reason == null) {
            throw Problem.badRequest("Give a reason, so that the next reader knows why.")
                    .at("reason");
        }
        return reason;
    }

    /** Without sign-in, there is only the caller's word. */
    public static String who(Permissions permissions, @Nullable String given) {
        return permissions.caller().orElseGet(() -> requireNonNullElse(Inputs.label("who", given), "anonymous"));
    }

    public static Problem gone(String what, String id) {
        return Problem.notFound(
                "This project has no " + what + " " + Words.quoted(id) + ". It may have been undone already.");
    }
}

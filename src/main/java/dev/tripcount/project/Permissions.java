package dev.tripcount.project;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who is calling, and what they may do. Without sign-in, everyone may do everything. */
public interface Permissions {
    boolean allow(Permission needed, @Nullable String project);

    /** Empty without sign-in, and outside a request. */
    Optional<String> caller();
}

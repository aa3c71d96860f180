package dev.tripcount.access;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.project.Permission;
import dev.tripcount.web.Requests;
import org.jspecify.annotations.Nullable;

public enum Role {
    VIEWER(Permission.READ),
    MAINTAINER(Permission.MAINTAIN);

    private final Permission permission;

    Role(Permission permission) {
        this.permission = permission;
    }

    Permission permission() {
        return permission;
    }

    static Role named(@Nullable String word) {
        return Requests.choice(Role.class, "role", requireNonNullElse(word, ""));
    }
}

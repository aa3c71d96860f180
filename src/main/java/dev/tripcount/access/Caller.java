package dev.tripcount.access;

import dev.tripcount.project.Permission;
import java.io.Serializable;
import java.security.Principal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;

/**
 * Who a request is from. A session keeps it, so it holds nothing that can go stale unnoticed.
 *
 * @param stamp for a person, changes with their password, which ends their sessions
 * @param project for a token, the only one in which it has its permission
 * @param verdictsOnly whether it reads nothing else, although it may upload
 */
record Caller(String name, String stamp, @Nullable String project, Permission permission, boolean verdictsOnly)
        implements Principal, Serializable {
    static Caller person(String name, String stamp) {
        return new Caller(name, stamp, null, Permission.ENTER, false);
    }

    static Optional<Caller> current() {
        Authentication known = SecurityContextHolder.getContext().getAuthentication();
        return known != null && known.getPrincipal() instanceof Caller caller ? Optional.of(caller) : Optional.empty();
    }

    Authentication authenticated() {
        return UsernamePasswordAuthenticationToken.authenticated(this, null, List.of());
    }

    @Override
    public String getName() {
        return name;
    }
}

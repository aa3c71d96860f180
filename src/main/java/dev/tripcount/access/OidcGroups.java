package dev.tripcount.access;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads someone's groups from the claims of an ID token or of the provider's user info. */
record OidcGroups(String claim) {

    /** Empty if the claims do not speak of groups. */
    Optional<Set<String>> in(Map<String, ?> claims) {
        Object groups = claims.get(claim);
        if (groups == null) {
            // Above 200 groups, Entra only says where they could be asked for.
            boolean elsewhere = (claims.get("_claim_names") instanceof Map<?, ?> names && names.containsKey(claim))
                    || (claim.equals("groups") && claims.containsKey("hasgroups"));
            return elsewhere ? Optional.of(Roles.UNLISTED) : Optional.empty();
        }
        return Optional.of((groups instanceof Collection<?> several ? several.stream() : Stream.of(groups))
                .map(String::valueOf)
                .filter(group -> group.length() <= Roles.LONGEST_GROUP && group.indexOf('\0') < 0)
                .collect(Collectors.toSet()));
    }
}

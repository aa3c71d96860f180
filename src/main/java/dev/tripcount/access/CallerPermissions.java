package dev.tripcount.access;

import dev.tripcount.project.Permission;
import dev.tripcount.project.Permissions;
import dev.tripcount.project.PublicProjects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

@Component
class CallerPermissions implements Permissions {

    private final boolean signIn;
    private final Roles roles;
    private final PublicProjects publicProjects;

    CallerPermissions(Environment settings, Roles roles, PublicProjects publicProjects) {
        this.signIn = SignIn.isOn(settings);
        this.roles = roles;
        this.publicProjects = publicProjects;
    }

    @Override
    public boolean allow(Permission needed, @Nullable String project) {
        return !signIn
                || Caller.current()
                        .filter(caller -> allows(caller, needed, project))
                        .isPresent()
                || (Permission.READ_RUNS.includes(needed) && project != null && publicProjects.include(project));
    }

    private boolean allows(Caller caller, Permission needed, @Nullable String project) {
        return held(caller, project).includes(needed)
                && !(caller.verdictsOnly() && (needed == Permission.READ_RUNS || needed == Permission.READ));
    }

    private Permission held(Caller caller, @Nullable String project) {
        if (caller.project() == null) {
            return roles.permission(caller.name(), project);
        }
        return caller.project().equals(project) ? caller.permission() : Permission.ENTER;
    }

    boolean anyProjectIsPublic() {
        return publicProjects.exist();
    }

    /** Whether the request is from someone who has not signed in, on a server that has sign-in. */
    boolean isVisitor() {
        return signIn && Caller.current().isEmpty();
    }

    @Override
    public Optional<String> caller() {
        return Caller.current().map(Caller::name);
    }
}

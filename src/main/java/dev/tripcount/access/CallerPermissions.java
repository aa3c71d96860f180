package dev.tripcount.access;

import dev.tripcount.project.Permission;
import dev.tripcount.project.Permissions;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

@Component
class CallerPermissions implements Permissions {
    private final boolean signIn;
    private final Accounts accounts;

    CallerPermissions(Environment settings, Accounts accounts) {
        this.signIn = SignIn.isOn(settings);
        this.accounts = accounts;
    }

    @Override
    public boolean allow(Permission needed, @Nullable String project) {
        return !signIn
                || Caller.current()
                        .filter(caller -> held(caller, project).includes(needed)
                                && !(caller.verdictsOnly() && needed == Permission.READ))
                        .isPresent();
    }

    private Permission held(Caller caller, @Nullable String project) {
        if (caller.project() == null) {
            return accounts.permission(caller.name(), project);
        }
        return caller.project().equals(project) ? caller.permission() : Permission.ENTER;
    }

    @Override
    public Optional<String> caller() {
        return Caller.current().map(Caller::name);
    }
}

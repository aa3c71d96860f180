package dev.tripcount.access;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Needs;
import dev.tripcount.project.Permission;
import dev.tripcount.project.Project;
import dev.tripcount.project.Projects;
import dev.tripcount.web.Problem;
import dev.tripcount.web.Show;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.security.authentication.LockedException;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.web.authentication.WebAuthenticationDetails;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

@Controller
@Needs(Permission.ADMINISTER)
record UserPages(
        Projects projects, Tokens tokens, Accounts accounts, Passwords passwords, Roles roles, OidcSettings oidc) {

    @GetMapping("/users")
    String users(Model model) {
        model.addAttribute("users", accounts.all())
                .addAttribute("held", roles.held())
                .addAttribute("tokens", tokens.all())
                .addAttribute("provider", oidc.isOn() ? oidc.name() : null)
                .addAttribute("groups", roles.ofGroups())
                .addAttribute(
                        "known",
                        projects.all().stream().map(Project::name).sorted().toList());
        return "access/users";
    }

    /** A password is read from the request, since a debug log shows a method's arguments. */
    @PostMapping("/users")
    String add(@RequestParam String user, HttpServletRequest form, RedirectAttributes next) {
        accounts.add(user, form.getParameter("password"));
        return done(next, "Added " + user + ". Give them a role below.");
    }

    /** @param fate empty to leave their tokens as they are */
    @PostMapping("/users/password")
    String reset(
            @RequestParam String user,
            @RequestParam(name = "tokens", defaultValue = "") String fate,
            HttpServletRequest form,
            RedirectAttributes next) {
        Tokens.Fate chosen = fate.isEmpty() ? null : Tokens.Fate.named(fate);
        accounts.setPassword(user, form.getParameter("password"));
        return done(
                next,
                user + " has a new password, and is signed out."
                        + (chosen == null ? "" : about(tokens.settle(user, null, chosen), chosen)));
    }

    @PostMapping("/users/delete")
    String delete(
            @RequestParam String user,
            @RequestParam(name = "tokens", defaultValue = "revoke") String fate,
            RedirectAttributes next) {
        Tokens.Fate chosen = Tokens.Fate.named(fate);
        return done(next, "Deleted " + user + "." + about(accounts.delete(user, chosen), chosen));
    }

    @PostMapping("/users/role")
    String setRole(
            @RequestParam String user,
            @RequestParam String project,
            @RequestParam String role,
            @RequestParam(name = "tokens", defaultValue = "revoke") String fate,
            RedirectAttributes next) {
        Tokens.Fate chosen = Tokens.Fate.named(fate);
        int settled = roles.setForUser(user, projects.get(project), role.isEmpty() ? null : Role.named(role), chosen);
        return done(next, rolesOf(user, project) + about(settled, chosen));
    }

    private String rolesOf(String user, String project) {
        String all = roles.held().getOrDefault(user, List.of()).stream()
                .filter(held -> held.project().equals(project))
                .map(held ->
                        "a " + Show.word(held.role()) + (held.group() == null ? "" : " (through " + held.group() + ")"))
                .collect(Collectors.joining(" and "));
        return user + (all.isEmpty() ? " now has no role" : " is now " + all) + " in " + project + ".";
    }

    @PostMapping("/users/group")
    String setGroupRole(
            @RequestParam String group,
            @RequestParam String project,
            @RequestParam String role,
            @RequestParam(name = "tokens", defaultValue = "revoke") String fate,
            RedirectAttributes next) {
        Tokens.Fate chosen = Tokens.Fate.named(fate);
        int settled = roles.setForGroup(group, projects.get(project), role.isEmpty() ? null : Role.named(role), chosen);
        return done(
                next,
                "The members of " + group + (role.isEmpty() ? " now get no role from it" : " are now " + role + "s")
                        + " in " + project + "." + about(settled, chosen));
    }

    private static String about(int count, Tokens.Fate fate) {
        return count == 0
                ? ""
                : (fate == Tokens.Fate.REVOKE ? " Revoked " : " The admin took over ") + Words.count(count, "token")
                        + " of theirs.";
    }

    private static String done(RedirectAttributes next, String sentence) {
        next.addFlashAttribute("done", sentence);
        return "redirect:/users";
    }

    @GetMapping("/password")
    @Needs(Permission.ENTER)
    String ownPassword() {
        return "access/password";
    }

    @PostMapping("/password")
    @Needs(Permission.ENTER)
    String changeOwnPassword(HttpServletRequest form) {
        String name = Caller.current()
                .filter(caller -> caller.project() == null && accounts.hasPassword(caller.name()))
                .map(Caller::name)
                .orElseThrow(
                        () -> Problem.badRequest(
                                "Only a user's password can be changed here. The admin's is the setting tripcount.admin-password."));
        UsernamePasswordAuthenticationToken attempt = UsernamePasswordAuthenticationToken.unauthenticated(
                name, requireNonNullElse(form.getParameter("current"), ""));
        attempt.setDetails(new WebAuthenticationDetails(form));
        try {
            passwords.authenticate(attempt);
        } catch (AuthenticationException refused) {
            throw Problem.badRequest(
                            refused instanceof LockedException
                                    ? String.valueOf(refused.getMessage())
                                    : "The present password is wrong.")
                    .at("current");
        }
        accounts.setPassword(name, form.getParameter("password"));
        return "redirect:/login?after=password";
    }
}

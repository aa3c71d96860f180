package dev.tripcount.access;

import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Needs;
import dev.tripcount.project.Permission;
import dev.tripcount.project.Project;
import dev.tripcount.project.Projects;
import dev.tripcount.web.Problem;
import dev.tripcount.web.form.NextPage;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
@Needs(Permission.ADMINISTER)
class AccessPages {
    private final Projects projects;
    private final Tokens tokens;

    private final boolean signIn;

    private final OidcSettings oidc;

    AccessPages(Projects projects, Tokens tokens, Environment settings, OidcSettings oidc) {
        this.oidc = oidc;
        this.projects = projects;
        this.tokens = tokens;

        this.signIn = SignIn.isOn(settings);
    }

    @GetMapping("/login")
    @Needs(Permission.ENTER)
    String login(@RequestParam @Nullable String next, Model model, HttpServletRequest request) {
        if (signIn && next != null) {
            WantedPage.remember(request, next);
        }
        model.addAttribute("provider", oidc.isOn() ? oidc.name() : null);
        return signIn ? "access/login" : "redirect:/";
    }

    @GetMapping("/projects/{project}/tokens")
    @Needs(Permission.MAINTAIN)
    String tokens(@PathVariable String project, Model model) {
        model.addAttribute("project", project).addAttribute("tokens", tokens.of(projects.get(project)));
        return "access/tokens";
    }

    @PostMapping("/projects/{project}/tokens")
    @Needs(Permission.MAINTAIN)
    String issue(
            @PathVariable String project, @RequestParam String name, @RequestParam String scope, HttpSession session) {
        NextPage.giveOnce(
                session,
                "/projects/" + project + "/tokens",
                "issued",
                waiting ->
                        waiting instanceof Tokens.Issued issued && issued.name().equals(name.strip()),
                () -> issueUnlessTaken(projects.get(project), name, scope));
        return "redirect:/projects/{project}/tokens";
    }

    private Tokens.Issued issueUnlessTaken(Project project, String name, String scope) {
        if (tokens.of(project).stream().anyMatch(token -> token.name().equals(name.strip()))) {
            throw Problem.conflict("There is a token named " + Words.quoted(name)
                            + " already. Revoke it, or pick another name.")
                    .at("name");
        }
        return tokens.issue(project, name, scope);
    }

    @PostMapping("/projects/{project}/revoke")
    @Needs(Permission.MAINTAIN)
    String revoke(@PathVariable String project, @RequestParam String token) {
        tokens.revoke(projects.get(project), token);
        return "redirect:/projects/{project}/tokens";
    }
}

package dev.tripcount.notify.delivery;

import dev.tripcount.web.Inputs;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
record DeliveryPages(DeliveryQueue queue, Destinations destinations) {

    @PostMapping("/projects/{project}/resend")
    String resend(@PathVariable String project, @RequestParam String delivery) {
        queue.sendAgain(project, String.valueOf(Inputs.label("delivery", delivery)), destinations);
        return "redirect:/projects/{project}/settings";
    }
}

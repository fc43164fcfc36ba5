# Prints the seconds that C5.0's C core takes on a CSV file, for a tree or, with "rules", for rules.
arguments <- commandArgs(trailingOnly = TRUE)
data <- read.csv(arguments[1], stringsAsFactors = TRUE, na.strings = "")
fit <- C50:::C5.0.default
timed <- new.env(parent = environment(fit))
timed$.C <- function(...) {
  inputs <- list(...)
  times <- c()
  while (length(times) < 3 && sum(times) < 3) times <- c(times, system.time(do.call(base::.C, inputs))[["elapsed"]])
  cat(min(times), "\n")
  quit()
}
environment(fit) <- timed
fit(data[-ncol(data)], data[[ncol(data)]], rules = identical(arguments[2], "rules"))

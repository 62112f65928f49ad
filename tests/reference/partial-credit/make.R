# Simulates the data in this folder and fits them with mirt. Run it here: Rscript make.R
suppressMessages(library(mirt))
set.seed(2019)
N <- 1500
steps <- c(rep(1, 14), 2, 2, 2, 3, 3, 4)
J <- length(steps)
guess <- ifelse(seq_len(J) <= 10, 0.25, 0)
a <- round(runif(J, 0.7, 1.6), 2)
b <- t(sapply(steps, function(k) c(round(sort(rnorm(k, 0, 0.8)), 2), rep(NA, 4 - k))))
save <- function(x, name) write.csv(x, paste0(name, ".csv"), row.names = FALSE, na = "", quote = FALSE)
save(data.frame(a = a, c = guess, b = b), "true_items")

z <- rnorm(N)
theta <- 0.5 + 1.2 * z
xi <- 0.6 * z + 0.8 * rnorm(N)
effort <- 1 * (matrix(runif(N * J), N) < plogis(outer(xi, rnorm(J, -2.3, 0.5), "-")))
Y <- sapply(seq_len(J), function(j) {
  odds <- exp(cbind(0, a[j] * (outer(theta, 1:steps[j]) - rep(cumsum(b[j, 1:steps[j]]), each = N))))
  score <- apply(odds, 1, function(p) sample(0:steps[j], 1, prob = p))
  pmax(score * effort[, j], runif(N) < guess[j])
})
Y[seq(1, N, 3), c(1, 2, 15)] <- effort[seq(1, N, 3), c(1, 2, 15)] <- NA
colnames(Y) <- sprintf("r%02d", 1:J)
colnames(effort) <- sprintf("f%02d", 1:J)
save(Y, "responses")
save(effort, "effort")
M <- Y
M[which(effort == 0)] <- NA
held <- c(1:5, 11, 12, 15, 18)

fit <- function(name, kind, rasch = FALSE, anchored = FALSE) {
  two <- kind == "mirt"
  data <- switch(kind, "3pl" = Y, moderated = M, mirt = cbind(M, effort))
  type <- if (rasch) rep("Rasch", J) else ifelse(steps > 1, "gpcm", ifelse(guess > 0 & kind == "3pl", "3PL", "2PL"))
  free <- setdiff(which(guess > 0), if (anchored) held)
  model <- mirt.model(paste0(
    if (two) "A = 1-20\nE = 21-40\nCOV = A*E, E*E" else "A = 1-20",
    if (kind == "3pl" && !rasch) sprintf("\nPRIOR = (%d-%d, g, norm, -1.09, 0.5)", min(free), max(free))
  ))
  call <- function(...) {
    mirt(data, model, c(type, if (two) rep("Rasch", J)), guess = c(guess * !rasch, if (two) rep(0, J)), verbose = FALSE, ...)
  }
  p <- call(pars = "values")
  if (anchored) {
    for (j in held) {
      own <- p$item == colnames(Y)[j]
      terms <- c("a1", if (steps[j] == 1) c("d", "g") else paste0("d", 1:steps[j]))
      rows <- which(own)[match(terms, p$name[own])]
      p$value[rows] <- c(a[j], -a[j] * cumsum(b[j, 1:steps[j]]), if (steps[j] == 1) guess[j])
      p$est[rows] <- FALSE
    }
    p$est[p$name %in% c("MEAN_1", "COV_11")] <- TRUE
  }
  # Timed as people run it, with mirt's own grid and tolerance; then fitted closely, from there, for the reference.
  seconds <- system.time(fscores(quick <- call(pars = p), full.scores.SE = TRUE))[["user.self"]]
  cat(name, "took", seconds, "CPU seconds\n")
  if ("--time" %in% commandArgs(TRUE)) return(NULL)
  p$value <- mod2values(quick)$value
  grid <- list(quadpts = if (two) 49 else 121, theta_lim = c(-8, 8))
  m <- call(pars = p, quadpts = grid$quadpts, TOL = 1e-6, technical = list(NCYCLES = 5000, theta_lim = grid$theta_lim))
  found <- coef(m, simplify = TRUE)
  items <- t(sapply(seq_len(J), function(j) {
    x <- found$items[j, ]
    d <- if (steps[j] == 1) x["d"] else diff(c(0, x[paste0("d", 1:steps[j])]))
    c(a = x[["a1"]], c = if (steps[j] == 1) x[["g"]] else 0, b = unname(c(-d / x[["a1"]], rep(NA, 4 - steps[j]))))
  }))
  if (two) items <- cbind(items, b_effort = -found$items[J + 1:J, "d"])
  save(round(items, 5), paste0(name, "_items"))
  eap <- fscores(m, full.scores.SE = TRUE, quadpts = grid$quadpts, theta_lim = grid$theta_lim)
  save(round(data.frame(theta = eap[, "A"], se_theta = eap[, "SE_A"]), 4), paste0(name, "_eap"))
  data.frame(
    name = name, loglik = round(extract.mirt(m, "logLik"), 4), mean = round(found$means[1], 5),
    sd = round(sqrt(found$cov[1, 1]), 5), correlation = if (two) round(cov2cor(found$cov)[2, 1], 5) else NA
  )
}

kinds <- c("3pl", "moderated", "mirt")
save(do.call(rbind, c(
  lapply(kinds, function(kind) fit(paste0("gpcm_", kind), kind)),
  lapply(kinds, function(kind) fit(paste0("anchored_", kind), kind, anchored = TRUE)),
  list(fit("rasch_moderated", "moderated", rasch = TRUE))
)), "fits")

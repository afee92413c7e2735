"""Learning an executor: rollouts in the real app, their reward, and tuning on them."""

"""What Foreword knows of the writer, in memory only, and the writer's word lists."""

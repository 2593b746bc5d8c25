use ongrad::{ErrorKind, Result, TrainerOptions};

use crate::support::*;

#[test]
fn a_trainer_steps_on_the_device_that_it_names() -> Result<()> {
    let devices = ongrad::devices()?;
    assert_eq!(devices[0].kind, "cpu");
    let software = devices.iter().find(|device| device.kind == "software").expect("./dev test provides lavapipe");
    assert_eq!(software.problem, None);
    let trainer = line_trainer_with(&TrainerOptions::new().device("software"))?;
    assert_eq!([trainer.step(&point())?, trainer.step(&point())?], [4.0, 1.0]);
    assert_close(slope(trainer.model()), 2.5);
    assert_eq!(trainer.summary()?.device, software.name);
    Ok(())
}

#[test]
fn a_missing_gpu_is_an_error_that_changes_nothing() -> Result<()> {
    ongrad::set_device("cpu")?;
    assert_fails(ongrad::set_device("gpu"), ErrorKind::Device, "there is no GPU");
    assert_eq!(ongrad::device()?, "cpu");
    Ok(())
}
